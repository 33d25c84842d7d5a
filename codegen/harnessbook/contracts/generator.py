"""Runs datamodel-code-generator on a prepared schema, and makes a module of its classes."""

import ast
import json
import re
import warnings

from harnessbook.contracts.module_plans import Import, ModulePlan
from harnessbook.contracts.package_text import HEADER, LINE_LENGTH, import_line, natural_order
from harnessbook.core.errors import HarnessbookError

_IMPORTED = {
    "typing": ("Annotated", "Any", "Literal"),
    "pydantic": ("MISSING", "ConfigDict", "Field"),
    "._model": ("Model", "ValueModel"),
}


def module_text(plan: ModulePlan) -> str:
    classes = _classes(plan)
    body = "\n\n\n".join(classes)
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    standard, third_party, base = (
        import_line(module, [name for name in names if name in used])
        for module, names in _IMPORTED.items()
    )
    early, late = (
        _import_lines([one for one in plan.imports if one.in_cycle == in_cycle])
        for in_cycle in (False, True)
    )
    source = re.sub(r'[\\"\s]', "_", plan.source)
    blocks = [f'"""Models for `{source}`."""', "from __future__ import annotations"]
    blocks += [standard, third_party, "\n".join([base, *early])]
    text = "\n\n".join(filter(None, blocks)) + f"\n\n\n{body}\n"
    if late:
        text += "\n\n# These modules import this one too, so its classes must exist first.\n"
        text += "".join(f"{line}\n" for line in late)
    return HEADER + _lint_exemptions(plan, text, has_late_imports=bool(late)) + text


def _classes(plan: ModulePlan) -> list[str]:
    """The text of each class, in the generator's order, which puts what is used first."""
    code = _generate(plan)
    tree = ast.parse(code)
    lines = _with_none_last(code, tree)
    found = {
        node.name: "\n".join(lines[node.lineno - 1 : node.end_lineno])
        for node in tree.body
        if isinstance(node, ast.ClassDef) and node.name in plan.definitions
    }
    if missing := plan.definitions.keys() - found.keys():
        raise HarnessbookError(f"The generator made no class {min(missing)} for {plan.source}.")
    if plan.wraps_value:
        head = re.compile(r"(\(\s*)Model(\s*\):)")
        found[plan.root_class] = head.sub(r"\1ValueModel\2", found[plan.root_class], count=1)
    closed = '    model_config = ConfigDict(\n        extra="forbid",\n    )'
    short = '    model_config = ConfigDict(extra="forbid")\n'
    return [text.replace(closed, short, 1).rstrip() for text in found.values()]


def _with_none_last(code: str, tree: ast.Module) -> list[str]:
    """The lines of `code`, with `None | MISSING` turned round, as linters want it."""
    lines = code.encode().split(b"\n")
    for union in ast.walk(tree) if "None" in code else ():
        if isinstance(union, ast.BinOp) and getattr(union.right, "id", "") == "MISSING":
            before = union.left.right if isinstance(union.left, ast.BinOp) else union.left
            if isinstance(before, ast.Constant):
                for node, word in ((union.right, b"None"), (before, b"MISSING")):
                    line = lines[node.lineno - 1]
                    head, tail = line[: node.col_offset], line[node.end_col_offset :]
                    lines[node.lineno - 1] = head + word + tail
    return [line.decode() for line in lines]


def _generate(plan: ModulePlan) -> str:
    from datamodel_code_generator import (
        DataModelType,
        Error,
        InputFileType,
        LiteralType,
        PythonVersion,
        generate,
    )
    from datamodel_code_generator.enums import TargetPydanticVersion
    from datamodel_code_generator.format import Formatter

    # An imported class is declared empty here, and left out of the module afterwards.
    stubs = {one.local_name: {"type": "object", "properties": {}} for one in plan.imports}
    try:
        with warnings.catch_warnings(action="ignore"):
            code = generate(
                json.dumps({"$defs": stubs | plan.definitions}, ensure_ascii=False),
                input_file_type=InputFileType.JsonSchema,
                output_model_type=DataModelType.PydanticV2BaseModel,
                target_python_version=PythonVersion.PY_311,
                target_pydantic_version=TargetPydanticVersion("2.14"),
                skip_root_model=True,
                allow_remote_refs=False,
                base_class="._model.Model",
                custom_class_name_generator=str,
                aliases=plan.renamed,
                enum_field_as_literal=LiteralType.All,
                use_missing_sentinel=True,
                strict_nullable=True,
                field_constraints=True,
                use_annotated=True,
                use_schema_description=True,
                use_field_description=True,
                use_single_line_docstring=True,
                use_double_quotes=True,
                formatters=[Formatter.BUILTIN],
                builtin_format_line_length=LINE_LENGTH,
                custom_file_header="#",
            )
    except (Error, RecursionError) as error:
        raise HarnessbookError(f"The generator failed on {plan.source}: {error}") from error
    return str(code)


def _import_lines(imports: list[Import]) -> list[str]:
    lines = []
    for module in sorted({one.module for one in imports}, key=natural_order):
        own = sorted(
            (i for i in imports if i.module == module), key=lambda i: natural_order(i.name)
        )
        lines.append(import_line(f".{module}", [i.name for i in own if i.name == i.local_name]))
        lines += [
            import_line(f".{module}", [f"{one.name} as {one.local_name}"])
            for one in own
            if one.name != one.local_name
        ]
    return list(filter(None, lines))


def _lint_exemptions(plan: ModulePlan, text: str, *, has_late_imports: bool) -> str:
    """Only for what the schema dictates: its field names, its long values and its cycles."""
    fields = (name for held in plan.definitions.values() for name in held["properties"])
    attributes = [plan.renamed.get(name, name) for name in fields]
    needed = {
        "E402": has_late_imports,
        "E501": any(len(line) > LINE_LENGTH and " " in line.strip() for line in text.split("\n")),
        "N815": any(name[0].islower() and not name.islower() for name in attributes),
    }
    codes = ", ".join(code for code, wanted in needed.items() if wanted)
    # RUF100 would object wherever one of these rules is not switched on.
    return f"# ruff: noqa: {codes}, RUF100\n" if codes else ""
