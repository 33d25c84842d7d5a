"""The work items: a dependency graph, and the same facts as a table."""

from markupsafe import Markup

from harnessbook.core.loose import as_mapping, as_text
from harnessbook.core.wording import count
from harnessbook.pages.badges import badge
from harnessbook.pages.diagrams.graph import Group, draw_graph
from harnessbook.pages.diagrams.shapes import Box
from harnessbook.pages.page import Section
from harnessbook.pages.parts import DASH, common, join, stack
from harnessbook.pages.runs.view import RunView, run_macros
from harnessbook.pages.runs.work_graph import Marks, grouped_items
from harnessbook.review.dag_gate import MAX_WORK_ITEMS
from harnessbook.review.plan import Part

MOST_DRAWN_ITEMS = 400
MOST_DRAWN_ARROWS = 2_000

_FLAGS = {"parallel_safe": "parallel-safe", "non_code": "no code"}
_COLUMNS = ("Work item", "In", "Needs", "Files", "Done when", "Checks")
_IN_COLUMNS = (
    *("work_item_id", "id", "title", "description", "phase_id", "lake_id", "depends_on", "files"),
    *("done_criteria", "acceptance_check_ids"),
)


def work_section(view: RunView) -> Section:
    plan = view.plan
    items = plan.items[:MAX_WORK_ITEMS]
    critical = set(view.record["dag"]["critical_path"])
    table = common.table(
        _COLUMNS,
        [_row(item, critical, view) for item in items],
        [view.anchor(item) for item in items],
        "hb-parts hb-items",
    )
    graph = _graph(view)
    body = [
        graph or "",
        common.fold(
            run_macros.summary("As a table", "", count(len(items), "work item")),
            table,
            "",
            not graph,
        )
        if items
        else "",
        common.fold(
            run_macros.summary("Phases", "", " → ".join(p.title or p.id for p in plan.phases[:12])),
            _phases(view),
        )
        if plan.phases
        else "",
    ]
    return Section("work", "Work items", join(body), 3)


def _graph(view: RunView) -> Markup | None:
    plan, dag = view.plan, view.record["dag"]
    if not plan.graph:
        return None
    if len(plan.graph) > MOST_DRAWN_ITEMS or sum(map(len, plan.graph.values())) > MOST_DRAWN_ARROWS:
        return None
    marks = Marks(dag)

    def box(item: Part) -> Box:
        mark = marks.of_item(item.id)
        text = (item.title or item.text("description")).replace("`", "")
        hover = f"{item.id}: {text[:300]}" if text else item.id
        href = view.writer.to(view.writer.path, view.anchor(item))
        return Box(item.id, marks.label(item.id), text, href, hover, style=mark and f"hb-{mark}")

    groups = [Group(label, [box(item) for item in items]) for label, items in grouped_items(plan)]
    drawing = draw_graph(groups, plan.graph, lambda *ends: f"hb-{marks.of_arrow(*ends) or 'needs'}")
    legend = [("hb-line", "is needed by")]
    legend += [("hb-line hb-critical", "critical path")] * bool(dag["critical_path"][1:])
    legend += [("hb-line hb-cycle", "cycle")] * bool(dag["cycles"])
    diagram = common.diagram(drawing, "work", "Dependency graph of the work items")
    return Markup(run_macros.graph(common.legend(legend), diagram))


def _row(item: Part, critical: set[str], view: RunView) -> tuple[str, ...]:
    plain_flags = [key for key in _FLAGS if isinstance(item.fields.get(key), bool)]
    marks = [badge("critical path", "info")] * (item.id in critical)
    marks += [badge(_FLAGS[key]) for key in plain_flags if item.fields[key]]
    about = stack(
        view.heading_of(item, "title"),
        view.show(item.fields["description"]) if "description" in item.fields else "",
        join(marks, " "),
        view.rest(item.fields, *_IN_COLUMNS, *plain_flags),
    )
    places = [
        view.id_links("phase", item.texts("phase_id")),
        view.id_links("lake", item.texts("lake_id")),
    ]
    return (
        about,
        join(places, " ") or DASH,
        view.id_links("item", item.texts("depends_on")) or DASH,
        stack(*map(view.writer.code, item.texts("files"))) or DASH,
        _done_when(item, view),
        view.id_links("check", item.texts("acceptance_check_ids")) or DASH,
    )


def _done_when(item: Part, view: RunView) -> Markup:
    criteria = as_mapping(item.fields.get("done_criteria"))
    if criteria.keys() != {"type", "spec"}:
        return view.field(item, "done_criteria")
    kind = as_text(criteria["type"])
    spec = view.show(criteria["spec"], "command" if kind in ("command", "test", "lint") else "")
    return join([common.muted(f"{kind}:"), spec], " ")


def _phases(view: RunView) -> Markup:
    known = (
        "phase_id",
        "id",
        "name",
        "objective",
        "entry_criteria",
        "exit_criteria",
        "work_item_ids",
    )
    rows = [
        (
            stack(
                view.heading_of(phase, "name"),
                view.show(phase.fields["objective"]) if "objective" in phase.fields else "",
                view.rest(phase.fields, *known),
            ),
            view.field(phase, "entry_criteria"),
            view.field(phase, "exit_criteria"),
            view.id_links("item", phase.texts("work_item_ids")) or DASH,
        )
        for phase in view.plan.phases
    ]
    anchors = [view.anchor(phase) for phase in view.plan.phases]
    return Markup(
        common.table(["Phase", "Starts when", "Ends when", "Work items"], rows, anchors, "hb-parts")
    )
