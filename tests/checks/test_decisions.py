import re
import shlex

import pytest

from harnessbook.checks.decisions import RULES, decision_findings
from tests.support.records import adr, log_of, plain_record

A, B = plain_record("Cache"), plain_record("Queue")
TABLE = "| ADR | Title | Status |\n|-|-|-|\n| [1](1-a.md) | The cache | Accepted (trial) |\n"

FAULTS = [
    ({"1-a.md": A, "01-b.md": B}, "error duplicate-adr-number 1-a.md:1"),
    ({"1-a.md": "# A\n"}, "warning missing-status 1-a.md:1"),
    ({"1-a.md": plain_record("A", "Proposed | Accepted")}, "warning missing-status 1-a.md:3"),
    ({f"{n}-a.md": "# A\n" for n in (1, 2, 3)}, "note missing-status 1-a.md:1"),
    ({"1-a.md": plain_record("A", "Acepted")}, "warning unknown-status 1-a.md:3"),
    ({f"{n}-a.md": plain_record("A", "Live") for n in (1, 2, 3)}, "note unknown-status 1-a.md:3"),
    ({"1-a.md": A.replace("2024-01-01", "01/02/2024")}, "warning unclear-date 1-a.md:4"),
    (
        {f"{n}-a.md": A.replace("2024-01-01", "01/02/2024") for n in (1, 2, 3)},
        "warning unclear-date 1-a.md:4",
    ),
    ({"1-a.md": A.replace("2024-01-01", "last spring")}, "note unclear-date 1-a.md:4"),
    (
        {
            "1-a.md": plain_record("A", "Superseded by ADR 2"),
            "2-b.md": plain_record("B", "Rejected") + "Supersedes ADR 1",
        },
        "warning stale-status 1-a.md:3",
    ),
    ({"1-a.md": plain_record("ADR 2: A")}, "warning heading-number 1-a.md:1"),
    ({"1-a.md": A, "2-b.md": B + "It amends ADR 1."}, "warning one-sided-amendment 1-a.md:3"),
    ({"1-a.md": A, "2-b.md": B + "Supersedes ADR 1"}, "warning one-sided-supersession 1-a.md:3"),
    (
        {"1-a.md": A, "2-b.md": B + "This partly supersedes ADR 1."},
        "warning one-sided-supersession 1-a.md:3",
    ),
    (
        {"1-a.md": plain_record("A", "Superseded by ADR 2"), "2-b.md": B},
        "note one-sided-supersession 2-b.md:3",
    ),
    (
        {
            "1-a.md": plain_record("A", "Superseded by ADR 2; supersedes ADR 2"),
            "2-b.md": plain_record("B", "Superseded by ADR 1; supersedes ADR 1"),
        },
        "error circular-supersession 1-a.md:3",
    ),
    (
        {"1-a.md": A + "Superseded by ADR 2", "2-b.md": B + "Supersedes ADR 1"},
        "warning stale-status 1-a.md:3",
    ),
    ({"1-a.md": plain_record("A", "Superseded")}, "note missing-successor 1-a.md:3"),
    ({"1-a.md": A, "2-b.md": B, "README.md": TABLE}, "warning index-drift README.md:3"),
    (
        {"1-a.md": plain_record("Cache", "Rejected"), "README.md": TABLE},
        "warning index-drift README.md:3",
    ),
    (
        {"1-a.md": A, "README.md": TABLE + "| [2](2-gone.md) | Gone | Accepted |\n"},
        "warning index-drift README.md:4",
    ),
    (
        {"1-a.md": A, "2-b.md": B, "index.md": "# Decisions\n\n* [1. Cache](1-a.md)\n"},
        "warning index-drift index.md:3",
    ),
]


def findings(folder, files):
    return list(decision_findings(log_of(folder, files)))


@pytest.mark.parametrize(("files", "expected"), FAULTS)
def test_each_fault_gives_one_finding(tmp_path, files, expected):
    assert [f"{f.severity} {f.rule} {f.place}" for f in findings(tmp_path, files)] == [expected]


def test_every_rule_has_a_case():
    assert {expected.split()[1] for _, expected in FAULTS} == set(RULES)


MENDABLE = ("duplicate", "one-sided", "stale", "index")


@pytest.mark.parametrize("files", [f for f, rule in FAULTS if rule.split()[1].startswith(MENDABLE)])
def test_the_command_in_the_message_mends_the_fault(tmp_path, files):
    [finding] = findings(tmp_path, files)
    adr(tmp_path, *shlex.split(re.search("`harnessbook adr (.*?)`", finding.message)[1]))
    assert findings(tmp_path, {}) == []


@pytest.mark.parametrize(
    "files",
    [
        {"20240101-a.md": A, "20240101-b.md": B},
        {"api/0001-a.md": A, "web/0001-b.md": B},
        {"1-a.md": A, "README.md": TABLE},
        {"1-a.md": A, "README.md": TABLE + "| 2 | Reserved | |\n"},
        {"1-a.md": A, "2-b.md": B, "3-c.md": B, "README.md": "## Start here\n\n- [A](1-a.md)\n"},
        {"1-a.md": A, "README.md": "| Status | Meaning |\n|-|-|\n| Accepted | It holds |\n"},
        {"1-a.md": A, "2-b.md": plain_record("B", "Proposed", "It supersedes ADR 1.")},
        {"1-a.md": plain_record("12 factor apps")},
        {"1-a.md": b"\xff"},
    ],
)
def test_no_finding(tmp_path, files):
    assert findings(tmp_path, files) == []


def test_several_amendments_of_one_record_are_one_finding(tmp_path):
    amending = B + "\nIt amends ADR 1."
    [finding] = findings(tmp_path, {"1-a.md": A, "2-b.md": amending, "3-c.md": amending})
    assert finding.message == (
        "The ADR is amended by 2 (see its line 10) and 3 (see its line 10), but does not say so; "
        "run `harnessbook adr link 2 amends 1` and `harnessbook adr link 3 amends 1`."
    )
