"""Times `harnessbook models` against `datamodel-codegen` with its defaults, as whole processes.

Run from the repository's root:  python -m benchmarks.models SCHEMAS [--copies 1 10]
"""

import argparse
import json
import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks.timing import measure

THEIRS = ("datamodel-codegen", "--input", "specs", "--input-file-type", "jsonschema")
OURS = ("harnessbook", "models", "specs", "--out", "ours")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemas", type=Path, help="a folder of *.schema.json files")
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    for copies in options.copies:
        with tempfile.TemporaryDirectory() as name:
            files = copy_schemas(options.schemas, Path(name) / "specs", copies)
            rounds = [
                one_round(Path(name), files[n % len(files)], n) for n in range(options.rounds)
            ]
        medians = {case: statistics.median(times[case] for times in rounds) for case in rounds[0]}
        print(f"{len(files)} schemas, median of {options.rounds}:")
        for case, seconds in medians.items():
            print(f"  {case:<20}{seconds:6.2f} s{medians['datamodel-codegen'] / seconds:7.1f}x")


def copy_schemas(source, target, copies):
    """Each copy has its own file names, titles and identifiers, and refers only to itself."""
    target.mkdir()
    for copy in range(copies):
        for file in sorted(source.glob("*.schema.json")):
            suffix = f"-c{copy}.schema.json"
            schema = json.loads(file.read_text("utf-8").replace(".schema.json", suffix))
            schema["title"] = f"{schema.get('title', file.stem)}C{copy}"
            (target / file.name.replace(".schema.json", suffix)).write_text(json.dumps(schema))
    return sorted(target.iterdir())


def one_round(folder, edited, number):
    def timed(*command):
        return measure(folder, *command).seconds

    def after_setting(rules):
        schema = json.loads(edited.read_text())
        schema.setdefault("properties", {})[f"added_{number}"] = rules
        edited.write_text(json.dumps(schema))
        return timed(*OURS)

    for output in ("theirs", "ours"):
        shutil.rmtree(folder / output, ignore_errors=True)
    return {
        "datamodel-codegen": timed(*THEIRS, "--output", "theirs"),
        "from nothing": timed(*OURS),
        "one field added": after_setting({"type": "string"}),
        "one limit changed": after_setting({"type": "string", "minLength": 1}),
        "nothing changed": timed(*OURS),
    }


if __name__ == "__main__":
    main()
