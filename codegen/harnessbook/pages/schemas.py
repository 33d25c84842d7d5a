"""The schema reference: an index by harness phase, and a page for each schema."""

import json
import posixpath
from collections.abc import Iterator

from markupsafe import Markup

from harnessbook.contracts.examples import example_for
from harnessbook.contracts.names import class_name
from harnessbook.core.digests import digest
from harnessbook.core.documents import Json
from harnessbook.core.keywords import REFERENCE_KEYWORDS
from harnessbook.core.loose import as_texts
from harnessbook.core.masking import mask_text, mask_value
from harnessbook.core.memo import Memo
from harnessbook.links.documents import Linked
from harnessbook.pages.highlighting import code_block
from harnessbook.pages.page import Entry, Page, Section, Tab
from harnessbook.pages.parts import DASH, common, fault_banners, join, stack
from harnessbook.pages.prose import prose
from harnessbook.pages.schema_fields import Field, FieldTable, Outline, leftover_keywords
from harnessbook.pages.templating import macros
from harnessbook.pages.writer import Writer
from harnessbook.sources.run_files import STAGES, WHOLE_RUN, files_governed_by
from harnessbook.sources.schemas import Schema, SchemaFolder

INDEX = "schemas/index.html"

_macros = macros("schema")
_OTHER = "Other"
_INSTANCE_KEYWORDS = ("default", "examples", "const", "enum")
_CODE = Markup("<code>{}</code>")


def schemas_tab(folder: SchemaFolder, linked: Linked) -> Tab:
    groups = _groups(folder, linked)
    nodes = (
        (group, linked.catalog.files[s.path]) for group, schemas in groups.items() for s in schemas
    )
    return Tab(
        "Schemas", INDEX, tuple(Entry(node.label, node.page, group) for group, node in nodes)
    )


def schema_pages(folder: SchemaFolder, linked: Linked, examples: Memo) -> Iterator[Page]:
    outlines = {schema.name: Outline(schema.value) for schema in folder.schemas}
    yield _index(folder, Writer(linked, INDEX))
    for schema in folder.schemas:
        yield _Reference(
            schema, folder, outlines, Writer(linked, linked.catalog.files[schema.path])
        ).page(examples)


def _governed(schema: Schema, linked: Linked) -> list[str]:
    """Outside a harness, a schema named `repair-brief` governs no run file."""
    project = linked.catalog.content.project
    files = files_governed_by(schema.stem.lower()) if project.harness or project.runs else []
    return [file.path.replace("../../debates/", "debates/plan-RUN.") for file in files]


def _groups(folder: SchemaFolder, linked: Linked) -> dict[str, list[Schema]]:
    """By the phase that writes the schema's run file, else by sub-folder."""
    phases = (*(stage.phase for stage in STAGES.values()), WHOLE_RUN)
    groups: dict[str, list[Schema]] = {phase: [] for phase in phases}
    for schema in folder.schemas:
        in_runs = _governed(schema, linked) and files_governed_by(schema.stem.lower())[0].phase
        groups.setdefault(
            in_runs or mask_text(posixpath.dirname(schema.name)) or _OTHER, []
        ).append(schema)
    used = {group: schemas for group, schemas in groups.items() if schemas}
    return {"": used[_OTHER]} if list(used) == [_OTHER] else used


def _index(folder: SchemaFolder, writer: Writer) -> Page:
    sections = [Section("", "Schemas", common.filter_bar("schemas"), 1, searchable=False)]
    for number, (group, schemas) in enumerate(_groups(folder, writer.linked).items(), start=1):
        rows = []
        for schema in schemas:
            node = writer.catalog.files[schema.path]
            name = stack(writer.link(node), common.muted(node.key))
            governs = stack(
                *(_CODE.format(posixpath.basename(p)) for p in _governed(schema, writer.linked))
            )
            rows.append((name, writer.sentence(node.title) or DASH, governs))
        columns = ["Schema", "Description", "Run file"][: 3 if any(row[2] for row in rows) else 2]
        table = common.table(columns, [row[: len(columns)] for row in rows], style="hb-schemas")
        sections.append(Section(f"group-{number}", group or "All schemas", table, searchable=False))
    return writer.finish("Schemas", sections)


class _Reference:
    def __init__(
        self, schema: Schema, folder: SchemaFolder, outlines: dict[str, Outline], writer: Writer
    ) -> None:
        self.schema, self.folder, self.outlines, self.writer = schema, folder, outlines, writer

    def page(self, examples: Memo) -> Page:
        title = self.writer.catalog.files[self.schema.path].label
        root, *definitions = self.outlines[self.schema.name].tables
        sections = [Section("", title, self.opening(root.head), 1)]
        if root.rows:
            sections.append(Section("hb-fields", "Fields", self.table(root)))
        if definitions:
            sections.append(Section("hb-definitions", "Definitions", Markup(), searchable=False))
        for table in definitions:
            about = join([common.byline([self.type(table.head)]), self.about(table.head)])
            heading = _CODE.format(table.head.name)
            sections.append(
                Section(table.head.anchor, table.head.name, about + self.table(table), 3, heading)
            )
        example = examples.recall(digest(self.folder.sources(self.schema)), self.example)
        sections.append(Section("hb-example", "Example", example, searchable=False))
        return self.writer.finish(title, sections)

    def opening(self, root: Field) -> Markup:
        writer, schema = self.writer, self.schema
        package = writer.catalog.content.project.models.name
        usable = self.folder.validator(schema) is not None
        model = _CODE.format(mask_text(f"from {package} import {class_name(schema)}"))
        left = leftover_keywords(schema.value)
        identity = {key: left[key] for key in ("$schema", "$id") if isinstance(left.get(key), str)}
        facts = [
            ("File", writer.source(schema.path)),
            ("Governs", stack(*map(_CODE.format, _governed(schema, writer.linked)))),
            ("Model", model if usable else ""),
            (
                "Type",
                join(
                    [self.type(root), join(self.constraints(root, skip=(*identity, "title")), " ")],
                    " ",
                ),
            ),
            *((_CODE.format(key), common.muted(mask_text(text))) for key, text in identity.items()),
        ]
        description = self.description(root)
        return join(
            [
                Markup('<div class="hb-lead">{}</div>').format(description) if description else "",
                fault_banners(self.folder.findings, mask_text(schema.path), writer),
                common.facts(facts),
            ]
        )

    def table(self, table: FieldTable) -> Markup:
        rows = [(row, self.type(row), self.about(row)) for row in table.rows]
        return Markup(_macros.fields(rows)) if rows else Markup()

    def about(self, row: Field) -> Markup:
        return Markup(_macros.about(self.description(row), list(self.constraints(row))))

    def description(self, row: Field) -> Markup:
        texts = (value.get("description") for _, value in row.layers if isinstance(value, dict))
        return stack(
            *(prose(mask_text(text), self.writer) for text in texts if isinstance(text, str))
        )

    def type(self, row: Field) -> Markup:
        """`array of string`, with each reference as a link."""
        words: list[str] = []
        for nesting, (pointer, value) in enumerate(row.layers):
            if not isinstance(value, dict):
                words.append("any" if value else "nothing is valid")
                continue
            names: list[str] = [" or ".join(map(mask_text, as_texts(value.get("type"))))]
            names += (
                self.link(pointer, value[key])
                for key in REFERENCE_KEYWORDS
                if isinstance(value.get(key), str)
            )
            if nesting < len(row.layers) - 1:
                words.append(join(names, " and ") or "if an array, one")
            else:
                words.append(join(names, " and ") or ("any" if row.is_property or nesting else ""))
        return join(words, " of ")

    def link(self, pointer: str, reference: str) -> Markup:
        target = self.folder.resolve(self.schema, pointer, reference)
        if target is None:
            return _CODE.format(mask_text(reference))
        row = self.outlines[target[0].name].field_at(target[1])
        node = self.writer.catalog.files[target[0].path]
        name = (
            row.path if target[0] is self.schema else ".".join(filter(None, (node.label, row.path)))
        )
        return self.writer.cite(node, name, row.anchor)

    def constraints(self, row: Field, skip: tuple[str, ...] = ()) -> Iterator[Markup]:
        for nesting, (_, value) in enumerate(row.layers):
            for keyword, held in leftover_keywords(value).items():
                shown_elsewhere = keyword in ("description", *REFERENCE_KEYWORDS) and isinstance(
                    held, str
                )
                if shown_elsewhere or keyword == "type" or (keyword in skip and not nesting):
                    continue
                if keyword in _INSTANCE_KEYWORDS and keyword != "enum":  # A choice is no secret.
                    held = next(iter(mask_value({row.name: held}).values()))
                listed = (
                    keyword in ("enum", "examples", "required") and isinstance(held, list) and held
                )
                values = [_literal(keyword, entry) for entry in (held if listed else [held])]
                yield _macros.constraint(
                    mask_text(keyword), values, "each item:" if nesting else ""
                )

    def example(self) -> Markup:
        example = example_for(self.folder, self.schema)
        if example is None:
            return Markup(common.muted("No valid example could be made from this schema."))
        # An example may come from the schema's own `examples` or `default`, secrets and all.
        shown = mask_value(example.value)
        block = code_block(json.dumps(shown, indent=2, ensure_ascii=False), "json")
        return (
            block
            if shown == example.value
            else block + common.muted("Values that look secret are masked.")
        )


def _literal(keyword: str, value: Json) -> str:
    """Quotes tell the string `"1"` from the number, where the keyword could hold either."""
    value = mask_value(value, by_name=keyword not in ("dependentRequired", "dependencies"))
    if isinstance(value, str) and keyword not in _INSTANCE_KEYWORDS:
        return value
    return json.dumps(value, ensure_ascii=False)
