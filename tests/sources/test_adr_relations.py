import pytest

from tests.support.records import log_of

OTHERS = {f"000{number}-r.md": f"# R{number}\n" for number in (1, 2, 3, 4, 8, 9)}


def stated(folder, text):
    """What record 5 says, as `5 amends 1`."""
    log = log_of(folder, OTHERS | {"0005-r.md": text, "0007-a.md": "", "0007-b.md": ""})
    return [f"{r.later[3]} {'partly ' * r.partial}{r.kind} {r.earlier[3]}" for r in log.relations]


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("## Status\n\nSuperceded by [8. R](0008-r.md)", ["8 supersedes 5"]),
        ("## Status\n\nAccepted\n\nSupercedes [1. R](./0001-r.md#top)", ["5 supersedes 1"]),
        ("## Status\n\nSuperseded on 2024-05-01 by ADR-0008", ["8 supersedes 5"]),
        ("## Status\n\nSuperseded (see ADR 8)", ["8 supersedes 5"]),
        ("## Status\n\nPartly superseded by ADR 8", ["8 partly supersedes 5"]),
        ("## Status\n\n[Superseded by ADR 8](0008-r.md)", ["8 supersedes 5"]),
        ("Status: superseded by [ADR-0008](0008-renamed.md)", ["8 supersedes 5"]),
        ("Status: superseded by [it][new]\n\n[new]: 0008-r.md", ["8 supersedes 5"]),
        ("Status: Deprecated, replaced by 0008", ["8 supersedes 5"]),
        ("Status: Accepted (supersedes ADR 1)", ["5 supersedes 1"]),
        ("Status: Accepted\nSupersedes: 1, 2", ["5 supersedes 1", "5 supersedes 2"]),
        ("Supersedes: ADR 1\nAmended by: ADR 8", ["5 supersedes 1", "8 amends 5"]),
        ("- **Amends:** [0001](0001-r.md), [0002](0002-r.md)", ["5 amends 1", "5 amends 2"]),
        ("- Amends:\n  - ADR 1\n  - ADR 2\n- See:\n  - ADR 3", ["5 amends 1", "5 amends 2"]),
        ("## Supersedes\n\n- [R](0001-r.md)\n\n## See\n\n- ADR 2", ["5 supersedes 1"]),
        ("| | |\n|-|-|\n| Status | Accepted |\n| Amends | ADR 1 |", ["5 amends 1"]),
        ("Supersedes: none (but see ADR 1)\nAmends:\nRelated: ADR 2", []),
        ("Status: superseded by 2 newer records", []),
        ("Status: superseded by ADR 7", []),
        ("Status: superseded by ADR-008", []),
        ("Status: superseded by [ADR 8](https://example.com/other/8-theirs.md)", []),
    ],
)
def test_metadata(tmp_path, head, expected):
    assert stated(tmp_path, f"# R5\n\n{head}\n") == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("status: superseded by ADR-0008", ["8 supersedes 5"]),
        ("supersedes: 0001-r.md", ["5 supersedes 1"]),
        ("supersedes: [0001, ADR-0002]", ["5 supersedes 1", "5 supersedes 2"]),
        ("superseded_by: '0008'", ["8 supersedes 5"]),
        ("amendedBy:\n  - 8", ["8 amends 5"]),
        ("# supersedes: 1", []),
    ],
)
def test_front_matter(tmp_path, line, expected):
    assert stated(tmp_path, f"---\n{line}\n---\n# R5\n") == expected


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Plans need a review (amends ADR 0001).", ["5 amends 1"]),
        ("- ADR 0001 (amended), ADR 0002", ["5 amends 1"]),
        ("Reviews always run (ADR 0001 amended).", ["5 amends 1"]),
        ("- Amend ADR 0001 to allow it.", ["5 amends 1"]),
        ("This ADR supersedes ADRs 0001–0003.", [f"5 supersedes {n}" for n in (1, 2, 3)]),
        ("This decision extends ADR 1 and supersedes ADR 2.", ["5 supersedes 2"]),
        ("It amends ADR 1 and supersedes ADR 2.", ["5 amends 1", "5 supersedes 2"]),
        ("ADR 1 is superseded by this ADR.", ["5 supersedes 1"]),
        ("This ADR supersedes the retry rule of ADR 1.", ["5 partly supersedes 1"]),
        ("This ADR supersedes the decision in ADR 1.", ["5 supersedes 1"]),
        ("These limits have been superseded by ADR 8.", ["8 partly supersedes 5"]),
        ("> **Note:** superseded by ADR 8.", ["8 supersedes 5"]),
    ],
)
def test_prose(tmp_path, prose, expected):
    assert stated(tmp_path, f"# R5\n\n## Context\n\n{prose}\n") == expected


@pytest.mark.parametrize(
    "prose",
    [
        "This ADR does not\nsupersede ADR 1.",
        "It doesn't amend ADR 1.",
        "This neither amends ADR 1 nor supersedes ADR 2.",
        "This would supersede ADR 1.",
        "If it works, this ADR supersedes ADR 1.",
        "This supersedes ADR 1 once the trial ends.",
        "It may be superseded by ADR 8.",
        "Supersedes ADR 1?",
        "We decided against superseding ADR 1.",
        'Write "Supersedes ADR 1" in the status.',
        "For example: supersedes ADR 1.",
        "Write `Supersedes ADR 1`.",
        "```\nSupersedes ADR 1\n```",
        "~~Supersedes ADR 1~~",
        "### Example\n\nSupersedes ADR 1",
        "## Considered Options\n\n### First\n\n- Amend ADR 1",
        "ADR 2 supersedes ADR 1.",
        "We follow ADR 2, which amends ADR 1.",
        "- ADR 1 (superseded by ADR 8)",
        "- [ADR 1](0001-r.md): Old cache, superseded by ADR 8",
        "The old cache was superseded by ADR 8.",
        "ADR 1 chose a cache. It was superseded by ADR 8.",
        "ADR 1 chose a cache. This was superseded by ADR 2.",
        "- ADR 0008 (amended)",
        "See the amendment note of ADR 1.",
        "Queues replace the cache from ADR 1.",
    ],
)
def test_denied_supposed_quoted_or_about_others(tmp_path, prose):
    assert stated(tmp_path, f"# R5\n\n## Context\n\n{prose}\n") == []


def test_both_sides_give_one_relation_with_both_lines(tmp_path):
    files = {
        "1-a.md": "# A\n\nStatus: Partly superseded\nSuperseded by: ADR 2\n",
        "2-b.md": "# B\n\n## Context\n\nText.\nMore. It supersedes ADR 1.\n\nSupersedes ADR 1.\n",
    }
    [relation] = log_of(tmp_path, files).relations
    assert (relation.partial, relation.stated_in) == (True, {"1-a.md": 4, "2-b.md": 6})
