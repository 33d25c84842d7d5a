"""Rules about the agent manifest."""

from collections.abc import Iterator

from harnessbook.core.findings import Finding
from harnessbook.core.wording import count, listing
from harnessbook.sources.agents import Manifest

RULES = {
    "agent-changed": "An agent's file differs from its sha256 in the manifest",
    "agent-absent": "The manifest lists an agent whose file is not in the project",
}


def agent_findings(manifest: Manifest) -> Iterator[Finding]:
    """One finding for each cause: a single command makes the manifest again."""
    if changed := [agent for agent in manifest.agents if agent.state == "differs"]:
        names = listing(f"`{agent.id}`" for agent in changed)
        message = (
            f"The sha256 is out of date for {count(len(changed), 'agent')}: {names}. "
            "Generate the manifest again, or restore the files."
        )
        yield Finding("agent-changed", "warning", manifest.path, changed[0].line, message)
    if absent := [agent for agent in manifest.agents if agent.state == "absent"]:
        names = listing((f"`{agent.id}`" for agent in absent), most=3)
        message = (
            f"The project has no file for {count(len(absent), 'agent')}: {names}. "
            "That is normal where the harness's package supplies them."
        )
        yield Finding("agent-absent", "note", manifest.path, absent[0].line, message)
