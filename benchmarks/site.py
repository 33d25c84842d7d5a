"""Times harnessbook beside stock MkDocs with Material, as whole processes, in one run.

Run from the repository's root:  python -m benchmarks.site [HARNESS_PROJECT] [--runs 1000]
"""

import argparse
import compileall
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import harnessbook
from benchmarks.runs import RunMaker, as_markdown, write_run

PROGRAMS = Path(sys.executable).parent
CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus/ultimate-pi"
STOCK = "site_name: peer\ntheme: {name: material}\n"
# Every advantage: no search, and the runs out of the navigation.
FAVOURED = STOCK + "plugins: []\nnav: [index.md]\nnot_in_nav: '*'\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, nargs="?", default=CORPUS)
    parser.add_argument("--runs", type=int, default=1000)
    options = parser.parse_args()
    # pip compiled MkDocs when it installed it; an editable install gets the same start here.
    compileall.compile_dir(Path(harnessbook.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project = shutil.copytree(
            options.project, folder / "project", copy_function=shutil.copyfile
        )
        for path in project.rglob("*.md"):
            (page := folder / "docs" / path.relative_to(project / ".pi")).parent.mkdir(
                parents=True, exist_ok=True
            )
            page.write_bytes(path.read_bytes())
        compare(
            f"The project, against its {len(list(project.rglob('*.md')))} Markdown files",
            folder,
            STOCK,
            15,
        )
        alone("--help", folder, "--help")
        alone("check", folder, "check", "project")

        maker, runs = RunMaker(seed=1), project / ".pi/harness/runs"
        (folder / "docs/index.md").write_text("# Runs")
        for _ in range(options.runs):
            run_id, files = maker.run()
            write_run(runs / run_id, files)
            (folder / f"docs/{run_id}.md").write_text(as_markdown(run_id, files), "utf-8")
        compare(f"With {options.runs:,} runs, against their finished Markdown", folder, FAVOURED, 1)
        for output in ("json", "markdown", "html"):
            alone(
                f"report --format {output}",
                folder,
                "report",
                run_id,
                "--root",
                "project",
                "--format",
                output,
            )
        alone("report latest", folder, "report", "latest", "--root", "project")
        write_run(runs / "large", maker.run(items=2000)[1])
        alone(
            "report --format json, 2,000 work items",
            folder,
            "report",
            "large",
            "--root",
            "project",
            "--format",
            "json",
        )


def compare(title, folder, config, rounds):
    """The two take turns, and each starts from an empty output folder."""
    (folder / "mkdocs.yml").write_text(config)
    commands = (
        ("harnessbook", "build", "project", "--out", "site"),
        ("mkdocs", "build", "--quiet"),
    )
    times = [[timed(folder, *command) for command in commands] for _ in range(rounds)]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    print(f"{title}: {ours:.2f} s, MkDocs {theirs:.2f} s, {theirs / ours:.2f} times as fast")


def alone(title, folder, *arguments):
    seconds = statistics.median(timed(folder, "harnessbook", *arguments) for _ in range(5))
    print(f"{title}: {seconds:.2f} s")


def timed(folder, program, *arguments):
    shutil.rmtree(folder / "site", ignore_errors=True)
    start = time.perf_counter()
    result = subprocess.run([PROGRAMS / program, *arguments], cwd=folder, capture_output=True)
    seconds = time.perf_counter() - start
    if result.returncode > ("check" in arguments):
        sys.exit(result.stderr.decode())
    return seconds


if __name__ == "__main__":
    main()
