import pytest
from hypothesis import given
from hypothesis import strategies as st

from harnessbook.sources.adr_mentions import find_adr_mentions


def linked(text):
    return [text[mention.start : mention.end] for mention in find_adr_mentions(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See ADR 0042.", ["ADR 0042"]),
        ("(ADR-0033)", ["ADR-0033"]),
        ("ADR #0033", ["ADR #0033"]),
        ("ADR 42 says", ["ADR 42"]),
        ("wrapped ADR\n0042", ["ADR\n0042"]),
        ("ADRs 0032–0039", ["ADRs 0032", "0039"]),
        ("ADR 0040, 0041", ["ADR 0040", "0041"]),
        ("ADR 0006/0009", ["ADR 0006", "0009"]),
        ("ADR 0033 and 0040 agree", ["ADR 0033", "0040"]),
        ("ADRs 12, 13 and 14 agree", ["ADRs 12", "13", "14"]),
        ("ADR 0039 (amended), 0043", ["ADR 0039", "0043"]),
        ("ADR-0001/ADR-0002", ["ADR-0001", "ADR-0002"]),
        ("ADR-0001-ADR-0004", ["ADR-0001", "ADR-0004"]),
        ("ADR 0042, 3 times", ["ADR 0042"]),
        ("ADR 42, 3 times", ["ADR 42"]),
        ("ADR 42 and 30 tests", ["ADR 42"]),
        ("ADR 0042, 2024", ["ADR 0042"]),
        ("ADR 0042, 2024-05-01", ["ADR 0042"]),
        ("ADR 01, 02 May 2024", ["ADR 01"]),
        ("ADR 4, 01/02/2024", ["ADR 4"]),
        ("ADR 7 - 10 ways to cache", ["ADR 7"]),
        ("adr-001-a.md and ADR-002-b.md and ADR-003.md", []),
        ("ADR 2024-05-01", []),
        ("MADR 3 and ADR 2.1", []),
        ("an address in Madrid 12", []),
    ],
)
def test_forms(text, expected):
    assert linked(text) == expected


def test_only_the_end_of_a_range_names_its_start():
    found = find_adr_mentions("ADRs 001, 003–006")
    assert [(m.digits, m.range_from) for m in found] == [
        ("001", None),
        ("003", None),
        ("006", "003"),
    ]


@given(st.lists(st.sampled_from(["ADR", "s", " ", "-", "–", ", ", "0", "01", "7", "(", ")", "#"])))
def test_mentions_end_in_their_digits_and_never_overlap(parts):
    text, end = "".join(parts), 0
    for mention in find_adr_mentions(text):
        assert mention.start >= end
        assert text[mention.start : mention.end].endswith(mention.digits)
        end = mention.end
