"""Exports a project and builds it with a stock builder."""

import subprocess
import sys

from tests.support.harness import H, harness
from tests.support.hostile import HOSTILE_NAME, HOSTILE_TEXT, everywhere
from tests.support.projects import invoke
from tests.support.runs import in_project, ready_run
from tests.support.sites import SiteFolder, adr

BUILDERS = ("mkdocs", "zensical")
SITE_NAME = f"!ENV [HOME, x] {HOSTILE_TEXT}"
_AWKWARD = """\
# `__init__` and *stars* {#other} #

![A dot](dot.png) See [the notes](specs/README.md#usage), [below](#__all__) and [this](café.md).

````make
all:
\techo "<b>"  \n\n\n```
# no heading
```
````

<p>
```
~~~
</p>

## `__all__`

## [Linked](specs/README.md#usage "a > `b` *c*") \\[x\\](y) \\\\ &amp;amp; <i title="a>b">c</i>

<details><summary>More</summary>

## Inside a fold

<div align="center">

### Deeper

</div>

[TOC]

</details>

## After the fold

Two
lines
---

##

## ???

The text `<a href="README.html">` stays.
"""


def awkward_project():
    """Hostile text everywhere, and all that Markdown or a builder's file names might change."""
    return {
        **harness(),
        **everywhere(HOSTILE_TEXT, HOSTILE_NAME),
        **in_project(ready_run(), "README"),
        f"{H}/awkward.md": _AWKWARD,
        f"{H}/dot.png": b"not really a picture",
        f"{H}/café.md": "# 1e3",
        f"{H}/specs/README.md": "# Notes\n\n## Usage\n\nSee ADR 0030.",
        f"{H}/specs/index.md": "# !!python/name:os.getcwd",
        f"{H}/docs/adrs/0030-tags.md": adr(30, "!ENV HOME", "A quokka decided it."),
        "harnessbook.toml": f"site_name = '''{SITE_NAME}'''",
    }


class ExportedSite(SiteFolder):
    def __init__(self, root, folder, builder):
        result = invoke("export", root, "--out", folder)
        assert result.exit_code == 0, result.output
        command = [sys.executable, "-m", builder, "build", "--strict"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        super().__init__(folder / "site")
