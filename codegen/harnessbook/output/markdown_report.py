"""A run's review as a pull-request comment: the decision first, and detail folded."""

from collections.abc import Iterator
from dataclasses import dataclass

from harnessbook.core.loose import as_text, as_texts, at
from harnessbook.core.wording import count, listing
from harnessbook.output.github_text import code, mermaid_label, table, text
from harnessbook.pages.runs import labels
from harnessbook.pages.runs.summary import (
    cautions_of,
    failed_after_ready,
    file_of,
    headline,
    next_purpose,
    verdict_sentence,
)
from harnessbook.pages.runs.work_graph import Marks, grouped_items
from harnessbook.review.evidence import Evidence
from harnessbook.review.plan import Plan
from harnessbook.review.record import RunRecord
from harnessbook.review.traceability import trace_checks

# GitHub allows 65,536 characters. Counting bytes is safe however it counts them.
MAX_BYTES = 65_536
_RESERVED = 3_000  # For headings, and for saying what was left out.
_MOST_DRAWN_ITEMS, _MOST_DRAWN_ARROWS = 80, 300
_MOST_IN_CELL = 6
_SIGNS = {"ready": "✅", "blocked": "❌", "unknown": "❔"}


@dataclass(frozen=True)
class _Block:
    """A part of the comment. To make it fit, lines are dropped from its end."""

    title: str
    lines: list[str]
    folded: bool = True
    header_lines: int = 0


def markdown_report(record: RunRecord) -> str:
    parts = ["<!-- harnessbook report -->", *_decision(record)]
    room = MAX_BYTES - _RESERVED - _size(parts)
    left_out: list[str] = []
    blocks = [block for block in _blocks(record, left_out) if block.lines[block.header_lines :]]
    for position, block in enumerate(blocks):
        # No block may take so much that those after it get nothing.
        allowed = room - min(
            room // 2, _size([line for b in blocks[position + 1 :] for line in b.lines])
        )
        kept = []
        for line in block.lines:
            if (allowed := allowed - _size([line])) < 0:
                break
            kept.append(line)
        total, shown = len(block.lines) - block.header_lines, len(kept) - block.header_lines
        if shown < total:
            left_out.append(
                f"{total - shown:,} of {total:,} under “{block.title}”"
                if shown > 0
                else f"“{block.title}”"
            )
        if shown > 0:
            room -= _size(kept)
            body = "\n".join(kept)
            fold = f"<details><summary>{block.title}</summary>\n\n{body}\n\n</details>"
            parts.append(fold if block.folded else f"**{block.title}**\n\n{body}")
    if left_out:
        what = listing(left_out, most=20)
        parts.append(f"_Left out to fit a comment: {what}. The HTML report has it all._")
    return "\n\n".join(parts) + "\n"


def _size(lines: list[str]) -> int:
    return sum(len(line.encode()) + 2 for line in lines)


def _decision(record: RunRecord) -> Iterator[str]:
    sign = "⚠️" if failed_after_ready(record) else _SIGNS[record["verdict"]]
    yield f"## {sign} {headline(record)}: {text(labels.title_of(record))}"
    next_step = f"{code(record['next_command'])} {next_purpose(record)}".rstrip()
    yield f"{verdict_sentence(record)} **Next:** {next_step}"
    facts = {
        "Run": code(record["run_id"]),
        "Risk": record["risk"] or "not stated",
        "DAG gate": record["dag"]["status"],
        "Review gate": ", ".join(
            filter(None, (record["review"]["status"], labels.profile_words(record)))
        ),
        "Approval": labels.approval_word(record),
        "Outcome": ", ".join(
            filter(
                None, (labels.outcome_word(record).replace("_", " "), labels.steering_words(record))
            )
        ),
    }
    yield "\n".join(table(list(facts), [list(facts.values())]))


def _blocks(record: RunRecord, left_out: list[str]) -> Iterator[_Block]:
    evidence = Evidence(record["documents"])
    plan = Plan(evidence.content("plan-packet"))
    for title, blocks in (("What blocks it", True), ("What cannot be judged", False)):
        reasons = (reason for reason in record["reasons"] if reason["blocks"] is blocks)
        yield _Block(title, [_cited(r["message"], r["file"], r["line"]) for r in reasons], False)
    yield _Block("Cautions", [_cited(*caution) for caution in cautions_of(record)], False)
    objections = [_cited(f"{o['kind']}: {o['text']}", o["file"]) for o in record["objections"]]
    yield _Block(f"Open objections ({len(objections):,})", objections, len(objections) > 10)
    yield _Block("Missing evidence", [f"- {text(what)}" for what in record["evidence_missing"]])
    yield _Block("Plan", _overview(plan))
    if (
        len(plan.graph) > _MOST_DRAWN_ITEMS
        or sum(map(len, plan.graph.values())) > _MOST_DRAWN_ARROWS
    ):
        left_out.append(f"the graph of {count(len(plan.graph), 'work item')}")
    elif plan.graph:
        yield _Block("Dependency graph", [_mermaid(plan, Marks(record["dag"]))])

    def tabled(title: str, columns: list[str], rows: list[list[str]]) -> _Block:
        return _Block(title, table(columns, rows), header_lines=2)

    items = [
        [code(i.id), text(i.title), _codes(i.texts("depends_on")), _codes(i.texts("files"))]
        for i in plan.items
    ]
    yield tabled("Work items", ["Item", "Title", "Needs", "Files"], items)
    checks = [
        [
            code(t.check.id),
            text(t.check.title),
            _codes([i.id for i in t.items]),
            "**failed**" * t.failed,
        ]
        for t in trace_checks(plan, evidence, record["outcome"])
    ]
    columns = ["Check", "Description", "Work items", "Review"][
        : 4 if any(row[3] for row in checks) else 3
    ]
    yield tabled("Acceptance checks", columns, [row[: len(columns)] for row in checks])
    keys = ("description", "likelihood", "impact", "mitigation")
    risks = [[code(risk.id), *(text(risk.text(key)) for key in keys)] for risk in plan.risks]
    yield tabled("Risks", ["Risk", *map(str.capitalize, keys)], risks)
    summaries = {d["path"]: as_text(at(d["content"], "round_summary")) for d in record["documents"]}
    rounds = [
        f"- Round {entry['number']}, {text(entry['focus'] or 'no focus')}, "
        f"{'ready' if entry['ready'] else 'not ready'}: {text(summaries[entry['file']])}"
        for entry in record["review"]["rounds"]
    ]
    yield _Block("Review rounds", rounds)
    directives = as_texts(evidence.current("repair-brief").get("fix_directives"))
    yield _Block("Repair directives", [f"- {text(directive)}" for directive in directives])
    findings = [
        _cited(f"{f['severity']}: {f['message']}", file_of(f, record), f["line"])
        for f in record["findings"]
    ]
    yield _Block(f"Findings ({len(findings):,})", findings)


def _overview(plan: Plan) -> list[str]:
    contract = plan.execution.get("sprint_contract")
    facts = {
        "Scope": plan.packet.get("scope"),
        "Assumes": plan.packet.get("assumptions"),
        "Out of scope": at(contract, "out_of_scope"),
        "Done when": at(contract, "definition_of_done"),
    }
    lines = [
        f"- **{name}:** {text(entry)}" for name, value in facts.items() for entry in as_texts(value)
    ]
    revert = as_texts(at(plan.packet, "rollback_plan", "rollback_artifacts", "revert_command"))
    return lines + [f"- **Rollback:** {code(command)}" for command in revert]


def _mermaid(plan: Plan, marks: Marks) -> str:
    """Nodes get names of our own, so that no id can be a Mermaid keyword."""
    names = {item_id: f"n{number}" for number, item_id in enumerate(plan.graph)}
    lines = ["```mermaid", "flowchart TD"]
    for number, (label, items) in enumerate(grouped_items(plan)):
        nodes = [
            f"  {names[item.id]}[{mermaid_label(marks.label(item.id), item.title)}]"
            for item in items
        ]
        lines += [f"subgraph g{number}[{mermaid_label(label)}]", *nodes, "end"] if label else nodes
    arrows = {"critical": "==>", "cycle": "-. cycle .->", "": "-->"}
    lines += (
        f"{names[need]} {arrows[marks.of_arrow(need, item)]} {names[item]}"
        for item, needs in plan.graph.items()
        for need in needs
    )
    return "\n".join([*lines, "```"])


def _cited(message: str, file: str | None, line: int | None = None) -> str:
    place = f"{file.rpartition('/')[2]}{f':{line}' if line else ''}" if file else ""
    return f"- {text(message)} ({code(place)})" if place else f"- {text(message)}"


def _codes(entries: list[str]) -> str:
    more = len(entries) - _MOST_IN_CELL
    return ", ".join([*map(code, entries[:_MOST_IN_CELL]), *[f"{more} more"] * (more > 0)])
