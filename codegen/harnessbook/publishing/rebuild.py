"""Builds the site from the default branch's docs and all the records, into a draft commit."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.git import Git
from harnessbook.core.ledger import Ledger
from harnessbook.output.site import SiteFiles
from harnessbook.pipeline import Built
from harnessbook.publishing.branch import MARKER, Branch
from harnessbook.publishing.changes import Changes
from harnessbook.publishing.checkout import checked_out, has_docs
from harnessbook.publishing.commits import Draft
from harnessbook.publishing.remote import Remote, Tips
from harnessbook.run_records import RunJob
from harnessbook.sources.project import Project

# Taking down the last run must work even where that leaves no page.
_EMPTY_SITE = {
    "index.html": b'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    b"<title>Nothing is published</title>\n<p>Nothing is published here.</p>\n</html>\n"
}


def rebuild(
    git: Git,
    remote: Remote,
    tips: Tips,
    prefix: str,
    branch: Branch,
    changes: Changes,
    draft: Draft,
    make_pages: Callable[[Project, Sequence[RunJob]], Built],
) -> bool:
    """Says whether the default branch has docs for the project in the folder `prefix`."""
    source = f"{remote.name}/{tips.default_branch}"
    _refuse_other_project(git, tips, source, prefix, branch)
    # Clones may know the remote by different URLs, so the first publish settles the name.
    name = branch.marker.get("name") or PurePosixPath(prefix).name or remote.repository_name
    runs = [changes.records[path] for path in sorted(changes.records)]
    with checked_out(git, tips.docs, prefix, source) as checkout:
        project = checkout.project(prefix, name)
        built = make_pages(project, runs) if runs or has_docs(project) else None
        if built:
            files = SiteFiles(built.site)
            with built.cache.memo("publish") as marks:
                paths = _write_site(files, Ledger(files.recipe, marks), branch, draft)
        elif tips.site:
            paths = _write_site(_EMPTY_SITE, Ledger(), branch, draft)
        else:
            raise HarnessbookError(
                f"There is nothing to publish: name a run, or push the project's docs to {source}."
            )

    for path in changes.removed.keys() - changes.records.keys():
        draft.delete(path)
    for path, run in changes.records.items():
        if run is not branch.runs.get(path):
            _refuse_to_bury(path, branch)
            draft.write(path, run.load())
    draft.write(".nojekyll", b"")
    draft.write(MARKER, branch.next_marker(name, prefix, changes.removal_marks, paths))
    return built is not None and any(node.kind != "run" for node in built.site.nodes)


def _write_site(
    site: Mapping[str, bytes], ledger: Ledger, branch: Branch, draft: Draft
) -> list[str]:
    # A built folder ignores itself in git, but on the branch that would hide every new file.
    paths = [path for path in site if path != ".gitignore"]
    ours = branch.built_files
    others = branch.tree.keys() - ours
    others_folders = {str(up) for path in others for up in PurePosixPath(path).parents}
    for path in sorted(ours.difference(paths)):
        draft.delete(path)
    for path in paths:
        if ledger.holds(path, branch.tree.get(path)):
            continue
        data = site[path]
        if path not in ours:
            _refuse_to_bury(path, branch)
            differs = path in others and branch.tree[path] != draft.entry_for(data)
            if differs or path in others_folders:
                raise _in_the_way(path, branch)
        ledger.note(path, draft.write(path, data))
    return paths


def _refuse_to_bury(path: str, branch: Branch) -> None:
    """git would drop a file without a word to make a folder of its name."""
    for folder in map(str, PurePosixPath(path).parents):
        if folder in branch.tree:
            raise _in_the_way(folder, branch)


def _in_the_way(path: str, branch: Branch) -> HarnessbookError:
    return HarnessbookError(
        f"{branch.label}:{path} was not written by harnessbook, and the site needs its name; "
        "move it away on that branch."
    )


def _refuse_other_project(git: Git, tips: Tips, source: str, prefix: str, branch: Branch) -> None:
    """A project that has moved takes its site along. One that is still there keeps it."""
    former = branch.marker.get("project", prefix)
    if former == prefix:
        return
    folders = {str(up) for path in git.tree(tips.docs) for up in PurePosixPath(path).parents}
    if former not in folders or ".." in former.split("/"):
        return
    with checked_out(git, tips.docs, former, source) as checkout:
        if has_docs(checkout.project(former, "")):
            raise HarnessbookError(
                f"{branch.label} is the site of the project in `{former}`, not `{prefix}`; "
                "give --branch another name."
            )
