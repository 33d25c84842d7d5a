"""A project that tries to turn its text into markup."""

import json

from tests.support.harness import H
from tests.support.runs import in_project, item, packet, ready_run, review_round
from tests.support.sites import adr

HOSTILE_TEXT = '"\'><x-evil a="{{7*7}}"></title></script></svg>&lt;x-evil&gt;'
HOSTILE_NAME = "\"'><x-evil> #?%20"


def everywhere(text, name):
    """A project with `text` in every kind of string, and `name` in every kind of file name."""
    work = item(text, title=text, files=[text], lake_id=text, **{text: text})
    plan = packet([work, item("B", [text])], lakes=[{"lake_id": text, "title": text}]) | {
        "scope": text,
        "risk_level": text,
    }
    run = ready_run(
        plan_packet=plan,
        run_context={"task_summary": text, "status": text},
        review_round_r2=review_round(text, disputes=[text, {text: text}]),
        task_clarification={"status": text},
        plan_phase_waiver={"waived": [{"reason": text, "rationale": text}]},
        stack=f"{json.dumps(text)}: 1\n{json.dumps(text)}: 2",
    )
    schema = {
        "title": text,
        "description": text,
        "$defs": {text: {"$ref": text}},
        "properties": {text: {"default": text, text: text}},
    }
    line = text.replace("\n", " ")
    return {
        **in_project(run | {f"{name}.txt": text}, name),
        f"{H}/specs/{name}.schema.json": schema,
        f"{H}/specs/valid.schema.json": {"const": text},
        f"{H}/docs/adrs/0001-{name}.md": adr(
            1, f"`{line}`", f"```\n{text}\n```\n\n[x](<{name}.md>)", status=f"`{line}`"
        ),
        f"{H}/docs/{name}/{name}.md": f"---\nkey: {json.dumps(text)}\n---\n## `{line}`\n\n## Two",
        f"{H}/docs/practice-map.md": f"## `/a-b` `{line}`\n\n|Step|What|Who|\n|-|-|-|\n"
        + f"|`{line}`" * 3,
        f"{H}/agents.manifest.json": {"agents": {text: {"path": text}}},
        f"{H}/env.harness.template": f"# --- {line} ---\n# {line}\nSOME_VALUE={line}\n",
        "harnessbook.toml": f"site_name = {json.dumps(line)}",
    }


def pages_with_injections(site):
    return [
        page
        for page in site.pages
        for e in site.whole(page).walk()
        if e.tag == "x-evil" or "a" in e.attrs or "<x-evil" in e.attrs
    ]
