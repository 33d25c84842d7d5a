"""What a publish will send, in words: before it for the user, and afterwards in the commit."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from harnessbook.core.documents import strings_in
from harnessbook.core.secret_shapes import MASK
from harnessbook.core.wording import count, listing, shorten
from harnessbook.pages.runs.summary import headline
from harnessbook.publishing.changes import Changes
from harnessbook.publishing.remote import Remote, Tips
from harnessbook.review.record import RunRecord

_HOME = re.compile(r"(?<![\w.~/-])~(?=[/\\]|$)")


@dataclass(frozen=True)
class Proposal:
    """`files` counts those of the branch that would change. With none, there is no commit."""

    remote: Remote
    tips: Tips
    has_docs: bool
    changes: Changes
    files: int

    @property
    def _docs(self) -> str:
        source = f"{self.remote.name}/{self.tips.default_branch} at {self.tips.docs[:10]}"
        return source if self.has_docs else f"none, as {source} has none for this project"

    def preview(self) -> Iterator[str]:
        remote, changes = self.remote, self.changes
        new = "" if self.tips.site else "new "
        yield f"To:      {remote.url} ({remote.name}), {new}branch {remote.branch}"
        yield f"Docs:    {self._docs}"
        for verb, runs in (("Add:", changes.added), ("Replace:", changes.replaced)):
            for run in runs:
                yield from _describe(verb, run.value, changes.former_verdicts.get(run.run_id))
        for run_id in changes.removed.values():
            yield f"Remove:  {run_id}"
        for ids, reason in (
            (changes.unchanged, "published already"),
            (changes.kept_down, "taken down; name a run to bring it back"),
            (changes.outdated, "the branch has a later state, or another clone's of the same time"),
        ):
            if ids:
                yield f"Skip:    {listing(ids)} ({reason})"
        runs_after = count(len(changes.records), "run")
        yield f"Result:  a site with {runs_after}; {count(self.files, 'file')} to change"

    def commit_message(self) -> str:
        changes = self.changes
        # An id that is taken down stays out of the message, as it does out of the marker.
        parts = [
            *([f"publish {count(len(changes.sent), 'run')}"] if changes.sent else []),
            *([f"remove {count(len(changes.removed), 'run')}"] if changes.removed else []),
        ]
        subject = " and ".join(parts).capitalize() or "Rebuild the site"
        body = [
            *(f"Add {run.run_id}" for run in changes.added),
            *(f"Replace {run.run_id}" for run in changes.replaced),
            f"Docs: {self.tips.docs if self.has_docs else 'none'}",
        ]
        return "\n".join([subject, "", *body, ""])


def masked_counts(record: RunRecord) -> tuple[int, int]:
    """The secrets and home paths in a run's shown files.

    Only the marks are left to count, so a `[masked]` or `~/` that the run wrote itself counts too.
    """
    texts = [text for doc in record["documents"] for text in strings_in(doc["content"])]
    homes = sum(len(_HOME.findall(text)) for text in texts if "~" in text)
    return sum(text.count(MASK) for text in texts), homes


def _describe(verb: str, record: RunRecord, former_verdict: str | None) -> Iterator[str]:
    task = f": {shorten(record['task'], 60)}" if record["task"] else ""
    was = "" if former_verdict in (None, record["verdict"]) else f"; was {former_verdict}"
    yield f"{verb:<9}{record['run_id']} ({headline(record).lower()}{was}){task}"
    shown = [doc["path"] for doc in record["documents"] if doc["state"] == "shown"]
    named = [doc["path"] for doc in record["documents"] if doc["state"] != "shown"]
    for paths, how in ((shown, "shown"), (named, "by name only")):
        if paths:
            yield from textwrap.wrap(
                f"{count(len(paths), 'file')} {how}: {', '.join(paths)}",
                width=100,
                initial_indent=" " * 9,
                subsequent_indent=" " * 11,
                break_long_words=False,
                break_on_hyphens=False,
            )
    secrets, homes = masked_counts(record)
    yield (
        f"{'':<9}{count(secrets + homes, 'value')} masked: "
        f"{count(secrets, 'secret')} and {count(homes, 'home path')}"
    )
