"""Each case is one paragraph of a document, and one assumption of a run's plan."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harnessbook.links.mentions import Names
from harnessbook.links.nodes import Node
from tests.support.harness import H, harness
from tests.support.runs import in_project, packet, ready_run
from tests.support.sites import build


def record(number):
    return f"../adrs/{number:04}-choice.html"


PACKET, AGENT = "../schemas/plan-packet.html", "../agents/harness/planning/plan-adversary.html"
SETTING = "../settings.html#HARNESS_SENTRUX_REQUIRED"
CASES = [
    ("See ADR 0020.", {"ADR 0020": record(20)}),
    ("ADR-0020 and ADR 21", {"ADR-0020": record(20), "ADR 21": record(21)}),
    ("ADR 0020, 0021", {"ADR 0020": record(20), "0021": record(21)}),
    ("ADR 0020/0022", {"ADR 0020": record(20), "0022": record(22)}),
    ("ADRs 0020–0023", {"ADRs 0020": record(20), "0023": record(23)}),
    ("ADR-020 is another log's, ADR 0099 is unknown and ADR 0045 is ambiguous", {}),
    ("In plan-packet.schema.json.", {"plan-packet.schema.json": PACKET}),
    (f"`{H}/specs/plan-packet.schema.json`", {f"{H}/specs/plan-packet.schema.json": PACKET}),
    ("vendor/plan-packet.schema.json and old-plan-packet.schema.json", {}),
    ("A PlanPacket's scope", {"PlanPacket": PACKET}),
    ("`PlanPacket.scope`", {"PlanPacket": PACKET}),
    ("MyPlanPacket and PlanPacketV2", {}),
    ("Order matters", {}),
    ("An `Order`", {"Order": "../schemas/order.html"}),
    ("Spawn harness/planning/plan-adversary.", {"harness/planning/plan-adversary": AGENT}),
    ("Spawn `plan-adversary`", {"plan-adversary": AGENT}),
    ("A bare plan-adversary, an ambiguous `critic`, `harness/planning/gone`", {}),
    ("Run `/harness-steer --burst`", {"/harness-steer": "../practice-map.html#harness-steer"}),
    ("`prompts/harness-steer.md`, /harness-steer-all and `/harness-*`", {}),
    ("`HARNESS_SENTRUX_REQUIRED=true`", {"HARNESS_SENTRUX_REQUIRED": SETTING}),
    ("DEBUG it with HARNESS_SENTRUX_REQUIRED_NOT", {}),
    ("As in wish-list-7; see the index", {"wish-list-7": "wish-list-7.html"}),
    (
        "https://example.com/PlanPacket",
        {"https://example.com/PlanPacket": "https://example.com/PlanPacket"},
    ),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    texts = [text for text, _ in CASES]
    files = {
        f"{H}/docs/notes.md": "# Notes\n\n" + "".join(f"- {text}\n" for text in texts),
        f"{H}/docs/range.md": "ADRs 0020–0023, `adversary` phase.\n\n    PlanPacket",
        **in_project(ready_run(plan_packet=packet() | {"assumptions": texts}), "talker"),
        **{f"{H}/docs/fan-{n:02}.md": "`Order`" for n in range(20)},
    }
    return build(tmp_path_factory.mktemp("mentions"), harness(**files))


@pytest.mark.parametrize(
    ("index", "links"),
    [(i, links) for i, (_, links) in enumerate(CASES)],
    ids=[t for t, _ in CASES],
)
def test_documents_and_run_text_link_the_same_mentions(site, index, links):
    in_doc = site["docs/notes.html"].all("li")[index].links
    assert {text: url.removeprefix("../runs/") for text, url in in_doc.items()} == links
    assert site["runs/talker.html"].by_id("file-plan-packet.yaml").all("li")[index].links == links


def test_a_range_refers_to_all_in_it_but_a_phase_or_a_code_block_to_nothing(site):
    targets = {target for source, target in site.edges if source.endswith("range.md")}
    assert targets == {f"adr:{H}/docs/adrs/{n:04}-choice.md" for n in range(20, 24)}


def test_hover_gives_title_and_status_or_the_candidates(site):
    page = site["docs/notes.html"]
    assert page.all("li")[0].all("a")[0].attrs["title"] == "ADR 0020: Choice 20 (accepted)"
    assert (
        page.all(with_class="hb-ambiguous")[0].attrs["title"]
        == "Ambiguous: ADR 0045: Choice 45 or ADR 0045: Twin"
    )


def test_backlinks_are_grouped_by_kind_and_capped(site):
    (backlinks,) = site["schemas/order.html"].all(with_class="hb-backlinks")
    assert [title.text for title in backlinks.all("dt")] == ["Documents", "Runs"]
    assert len(backlinks.all("dd")[0].all("a")) == 12 and "and 9 more" in backlinks.text
    assert site["adrs/0045-twin.html"].text.endswith(
        "Nothing else in this site refers to this page."
    )


def test_no_link_is_broken(site):
    assert site.link_faults() == []


_PIECES = [
    "PlanPacket",
    "WI-1",
    "a/b.schema.json",
    "ADR 7",
    "x",
    " ",
    "\n",
    ".",
    "/",
    "-",
    "_",
    "é",
]


@given(st.lists(st.sampled_from(_PIECES)).map("".join), st.sampled_from(["prose", "name"]))
def test_in_any_text_a_link_covers_just_a_name_of_its_target(text, kind):
    names = Names()
    for name in _PIECES[:3]:
        names.add(name, Node("schema", name, name, "", None, "page.html"), distinctive=True)
    end = 0
    for mention in names.find(text, kind, Names()):
        assert end <= mention.start < mention.end <= len(text)
        end = mention.end
        if mention.target:
            assert text[mention.start : end].lstrip("./") == mention.target.key
