"""How far generated models agree with their schemas.

Run from the repository's root:  python -m benchmarks.fidelity SCHEMAS [--suite DIR]
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from tests.contracts.packages import folder_outcomes, suite_outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemas", type=Path, help="a folder of *.schema.json files")
    parser.add_argument("--suite", type=Path, help="a draft's folder of JSON-Schema-Test-Suite")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        show("Seeded documents", folder_outcomes(options.schemas.resolve(), scratch))
        if options.suite:
            cases = list(suite_outcomes(options.suite, scratch))
            show("Test suite", Counter(result for _, result in cases))
            for description, result in cases:
                if result not in ("right", "needs a remote"):
                    print(f"  {result}: {description}")


def show(title, tally):
    print(f"{title}: " + ", ".join(f"{number:,} {what}" for what, number in sorted(tally.items())))


if __name__ == "__main__":
    main()
