"""Times harnessbook beside stock MkDocs and Zensical, as whole processes, in one run.

Run from the repository's root:  python -m benchmarks.site [HARNESS_PROJECT] [--runs 1000]
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import harnessbook
from benchmarks.models import copy_schemas
from benchmarks.runs import RunMaker, as_markdown, write_run
from benchmarks.timing import measure
from harnessbook.sources.runs import SETTLING_NANOSECONDS, run_folders

CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus/ultimate-pi"
STOCK = "site_name: peer\ntheme: {name: material}\n"
# Every advantage: no search, and the runs out of the navigation.
FAVOURED = STOCK + "plugins: []\nnav: [index.md]\nnot_in_nav: '*'\n"
BUILD = ("harnessbook", "build", "project", "--out", "site")
MKDOCS = ("mkdocs", "build", "--quiet")
ZENSICAL = ("zensical", "build")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, nargs="?", default=CORPUS)
    parser.add_argument("--runs", type=int, default=1000)
    options = parser.parse_args()
    # pip compiled MkDocs when it installed it; an editable install gets the same start here.
    compileall.compile_dir(Path(harnessbook.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(Path(name), options.project)
        bench.project_alone()
        bench.many_runs(options.runs)
        bench.one_run_commands()
        bench.publishing()
        bench.ten_times_the_runs()
    for scale in (1, 5):
        with tempfile.TemporaryDirectory() as name:
            many_documents(Path(name), options.project, scale)


class Bench:
    """Each step builds on the project that the one before it left."""

    def __init__(self, folder, source):
        self.folder, self.maker = folder, RunMaker(seed=1)
        self.project = shutil.copytree(source, folder / "project", copy_function=shutil.copyfile)
        self.runs = self.project / ".pi/harness/runs"
        for path in self.project.rglob("*.md"):
            page = folder / "docs" / path.relative_to(self.project / ".pi")
            page.parent.mkdir(parents=True, exist_ok=True)
            page.write_bytes(path.read_bytes())

    def project_alone(self):
        (self.folder / "mkdocs.yml").write_text(STOCK)
        rounds = [
            [from_nothing(self.folder, c).seconds for c in (BUILD, MKDOCS)] for _ in range(15)
        ]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"The project: {ours:.2f} s; MkDocs {theirs:.2f} s; ratio {theirs / ours:.1f}")
        self.alone("--help", "--help")
        self.alone("check", "check", "project")
        self.alone("adr list", "adr", "--root", "project", "list")

    def many_runs(self, number):
        (self.folder / "mkdocs.yml").write_text(FAVOURED)
        (self.folder / "docs/index.md").write_text("# Runs")
        for _ in range(number):
            self.add_run()
        mkdocs, zensical = (from_nothing(self.folder, c) for c in (MKDOCS, ZENSICAL))
        self.add_run()
        warm_zensical = measure(self.folder, *ZENSICAL)
        self.cold = cold = sorted(from_nothing(self.folder, BUILD) for _ in range(3))[1]
        ratio = min(mkdocs, zensical).seconds / cold.seconds
        print(f"{number:,} runs: {cold}; MkDocs {mkdocs}; Zensical {zensical}; ratio {ratio:.1f}")
        warm = self.after_adding_a_run(*BUILD)
        ratio = warm_zensical.seconds / warm.seconds
        print(f"One run added: {warm}; Zensical {warm_zensical}; ratio {ratio:.1f}")
        self.alone("check, with those runs", "check", "project")
        self.alone("check --runs", "check", "project", "--runs")
        self.diff_of_a_new_required_field()
        self.alone("export, with those runs", "export", "project", "--out", "book")

    def diff_of_a_new_required_field(self):
        specs = shutil.copytree(self.project / ".pi/harness/specs", self.folder / "specs")
        schema = json.loads((path := specs / "plan-packet.schema.json").read_bytes())
        path.write_text(json.dumps(schema | {"required": [*schema["required"], "owner"]}))
        sides = ("project/.pi/harness/specs", "specs")
        self.alone("diff that breaks every run", "diff", *sides, "--root", "project")

    def one_run_commands(self):
        report = ("report", "--root", "project", "--format")
        for output in ("json", "markdown", "html"):
            self.alone(f"report as {output}", *report, output, self.last_id)
        self.alone("report latest", *report, "markdown", "latest")
        write_run(self.runs / "large", self.maker.run(items=2000)[1])
        self.alone("report as json, 2,000 work items", *report, "json", "large")
        shutil.rmtree(self.runs / "large")

    def publishing(self):
        identity = ("-c", "user.name=bench", "-c", "user.email=bench@localhost")
        for command in (
            ("init", "-b", "main", "--bare", "../remote.git"),
            ("init", "-b", "main"),
            ("add", ".", ":!.pi/harness/runs"),
            (*identity, "commit", "-m", "Docs"),
            ("remote", "add", "origin", "../remote.git"),
            ("push", "origin", "main"),
        ):
            subprocess.run(["git", *command], cwd=self.project, check=True, capture_output=True)
        publish = ("harnessbook", "publish", "--root", "project", "--yes")
        print(f"publish --all: {measure(self.folder, *publish, '--all')}")
        cost = self.after_adding_a_run(*publish, "latest")
        print(f"publish one more: {cost}; {cost.seconds / self.cold.seconds:.2f} of a whole build")

    def ten_times_the_runs(self):
        for run in run_folders(self.runs):
            for copy in range(9):
                twin = shutil.copytree(run, self.runs / f"copy-{copy}-{run.name}")
                # With the old id, each copy would be a run that refers to another.
                for context in twin.glob("run-context.yaml"):
                    context.write_text(context.read_text().replace(run.name, twin.name))
        time.sleep(SETTLING_NANOSECONDS / 10**9)
        cost = sorted(from_nothing(self.folder, BUILD) for _ in range(3))[1]
        print(f"Ten times the runs: {cost}; {cost.seconds / self.cold.seconds:.1f} times as long")
        print(f"One run added: {self.after_adding_a_run(*BUILD)}")
        self.alone("report latest", "report", "--root", "project", "--format", "json", "latest")

    def add_run(self):
        self.last_id, files = self.maker.run()
        write_run(self.runs / self.last_id, files)
        page = self.folder / f"docs/{self.last_id}.md"
        page.write_text(as_markdown(self.last_id, files), "utf-8")

    def after_adding_a_run(self, *command):
        costs = []
        for _ in range(3):
            self.add_run()
            costs.append(measure(self.folder, *command))
        return sorted(costs)[1]

    def alone(self, title, *arguments):
        costs = sorted(measure(self.folder, "harnessbook", *arguments) for _ in range(5))
        print(f"{title}: {costs[2]}")


def many_documents(folder, source, scale):
    """Each record amends the one before it, and names a schema."""
    (log := folder / "project/docs/adr").mkdir(parents=True)
    schemas = copy_schemas(source / ".pi/harness/specs", folder / "project/schemas", 2 * scale)
    maker, records = RunMaker(seed=2), 400 * scale
    for number in range(1, records + 1):
        amends = f"- **Amends:** ADR {number - 1:04}\n" if number > 1 else ""
        head = f"# ADR {number:04}: {maker.sentence(5)}\n\n- **Status:** Accepted\n{amends}"
        body = "".join(
            f"\n## {title}\n\n{' '.join(maker.sentence(15) for _ in range(6))}\n"
            for title in ("Context", "Decision", "Consequences")
        )
        named = f"\nSee `{schemas[number % len(schemas)].name}`.\n"
        (log / f"{number:04}-choice.md").write_text(head + body + named, "utf-8")
    cost = from_nothing(folder, BUILD)
    size = sum(path.stat().st_size for path in (folder / "site").rglob("*")) / 2**20
    print(f"{records:,} ADRs and {len(schemas)} schemas: {cost}; {size:.0f} MB written")


def from_nothing(folder, command):
    for made in ("site", "cache", ".cache"):
        shutil.rmtree(folder / made, ignore_errors=True)
    os.sync()  # Or the disk is still busy with what came before.
    return measure(folder, *command)


if __name__ == "__main__":
    main()
