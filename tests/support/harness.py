"""A miniature harness with one or two of everything."""

import hashlib

from tests.support.runs import in_project, ready_run
from tests.support.sites import adr

H = ".pi/harness"
_AGENT = "---\ndescription: Finds holes in plans.\n---\n\nRead the `PlanPacket`.\n"
_SETTINGS = "# Demand a signal.\nHARNESS_SENTRUX_REQUIRED=true\n# DEBUG=1\n"
_MAP = """\
# Map

## `/harness-plan`: Planning

| Phase | Practice | Actor |
|---|---|---|
| 1 | Clarify the task | Parent |
| 2 | Attack the plan | `plan-adversary` |

## `/harness-steer`

Repairs.
"""


def harness(**files):
    """`files` are further files of the project, by path."""
    agents = {
        name: {
            "path": f".pi/agents/{name}.md",
            "sha256": hashlib.sha256(_AGENT.encode()).hexdigest(),
        }
        for name in (
            "harness/planning/plan-adversary",
            "harness/planning/critic",
            "harness/reviewing/critic",
            "harness/reviewing/adversary",
        )
    }
    return {
        **{f"{H}/docs/adrs/{n:04}-choice.md": adr(n, f"Choice {n}") for n in (20, 21, 22, 23, 45)},
        f"{H}/docs/adrs/0045-twin.md": adr(45, "Twin"),
        f"{H}/docs/practice-map.md": _MAP,
        f"{H}/specs/plan-packet.schema.json": {
            "title": "PlanPacket",
            "description": "The plan.",
            "type": "object",
        },
        f"{H}/specs/order.schema.json": {"title": "Order", "type": "object"},
        f"{H}/env.harness.template": _SETTINGS,
        f"{H}/agents.manifest.json": {"agents": agents},
        ".pi/agents/harness/planning/plan-adversary.md": _AGENT.replace("\n", "\r\n"),
        ".pi/agents/harness/planning/critic.md": _AGENT + "Edited.\n",
        **in_project(ready_run(), "wish-list-7"),
        **in_project({"notes.txt": ""}, "index"),
        **files,
    }
