import csv
from pathlib import PurePosixPath

import pytest
from hypothesis import given

from harnessbook.core.markdown import parse_markdown
from harnessbook.sources.adr_dates import read_date
from harnessbook.sources.adr_names import split_name
from harnessbook.sources.adr_records import read_record
from harnessbook.sources.adrs import read_adr_log
from harnessbook.sources.project import open_project
from tests.support.corpus import CORPUS, needs_corpus
from tests.support.projects import write_tree
from tests.support.records import NOTATIONS, jumbled_records, log_of, plain_record


def record(text, name="0007-use-queues.md"):
    return read_record(name, split_name(name), parse_markdown(text))


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize(
    "saved",
    [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.lower, str.upper],
    ids=["plain", "windows", "lower", "upper"],
)
def test_every_notation_reads_the_same(tmp_path, notation, saved):
    [adr] = log_of(tmp_path, {"0007-x.md": saved(NOTATIONS[notation])}).records
    assert (adr.title.lower(), adr.status, adr.date) == ("use queues", "accepted", "2024-03-05")


@pytest.mark.parametrize(
    ("written", "status", "date"),
    [
        ("Accepted (deferred to a later phase)", "accepted", None),
        ("Accepted — 2024-05-24", "accepted", "2024-05-24"),
        ("2024-05-24: Accepted", "accepted", "2024-05-24"),
        ("Accepted on 3rd of June 2024", "accepted", "2024-06-03"),
        ("✅ Accepted", "accepted", None),
        ("This decision was accepted.", "accepted", None),
        ("On hold", "on hold", None),
        ("Not accepted", "not accepted", None),
        ("Partly superseded", "partly superseded", None),
        ("Superceded by a new plan on 2025-01-01", "superseded", None),
        ("Parked (see the ticket)", "parked", None),
        ("Proposed | Accepted | Superseded", None, None),
        ("{proposed}", None, None),
    ],
)
def test_the_keyword_is_found_and_the_wording_kept(written, status, date):
    adr = record(f"# Queues\n\n## Status\n\n{written}\n")
    assert (adr.status, adr.status_text, adr.date) == (status, written, date)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("```yaml\nstatus: rejected\n```", None),
        ("<!--\nStatus: rejected\n-->", None),
        ("## Option A\n\nStatus: rejected", None),
        ("## Status codes\n\nRejected requests get 403.", None),
        ("## Status\n\n## Context\n\nAccepted wisdom.", None),
        ("## Status\n\nAccepted\n\nRejected ideas are below.", "accepted"),
        ("## Status\n\nAccepted\n\nWe rejected two others.", "accepted"),
        ("## Status\n\nAmended by [2. B](0002-b.md)\n\nAccepted", "accepted"),
        ("## Status\n\nAccepted\n\nSuperseded by [2. B](0002-b.md)", "superseded"),
        ("## Status\n\nAccepted\n\nSuperseded by: none", "accepted"),
        ("## Status\n\n~~Accepted~~ Deprecated", "deprecated"),
        ("## Status\n\n- 2024-01-01 Proposed\n- 2024-02-01 Accepted", "accepted"),
        ("## Status\n\n- 2024-02-01 Accepted\n- 2024-01-01 Proposed", "accepted"),
        ("## Status\n\n- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected", "accepted"),
        ("## Status\n\nDate: 2024-01-01\n\nAccepted", "accepted"),
        ("## Status\n\n**Accepted**: after review", "accepted"),
        ("## Status\n\n![Accepted](badge.svg)", "accepted"),
        (
            "## Status\n\n| Date | Status |\n|-|-|\n| 2024-01-01 | Proposed |\n"
            "| 2024-02-01 | Accepted |",
            "accepted",
        ),
        ("## Context\n\nText.\n\n## Status\n\nAccepted", "accepted"),
    ],
)
def test_only_the_records_own_present_status_counts(body, status):
    assert record(f"# Queues\n\n{body}\n").status == status


def test_nothing_is_invented():
    adr = record("# Queues\n\nWe met on 2024-01-01 and accepted it.\n", "20240101-queues.md")
    assert (adr.status, adr.status_text, adr.date) == (None, None, None)


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024-03-05T10:00:00Z", "2024-03-05"),
        ("2024/3/5", "2024-03-05"),
        ("20240305", "2024-03-05"),
        ("5 March 2024", "2024-03-05"),
        ("Tuesday, Mar. 5th, 2024", "2024-03-05"),
        ("05-Mar-2024", "2024-03-05"),
        ("05.03.2024", "2024-03-05"),
        ("2024年3月5日", "2024-03-05"),
        ("25/03/2024", "2024-03-25"),
        ("03/25/2024", "2024-03-25"),
        ("03/03/2024", "2024-03-03"),
        ("01/02/2024", None),
        ("2024-02-30", None),
        ("March 2024", None),
    ],
)
def test_dates(written, date):
    assert read_date(written) == date


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# ADR-0007 – Use `sqs`", "Use sqs"),
        ("# [ADR-7] Queues", "Queues"),
        ("# 0007-queues", "queues"),
        ("# 7 Queues", "Queues"),
        ("# 3. Queues", "Queues"),
        ("# ADR: Queues", "Queues"),
        ("# 12 factor apps", "12 factor apps"),
        ("# 3-tier layout", "3-tier layout"),
        ("# 2.0 release plan", "2.0 release plan"),
        ("# Status: who reports it", "Status: who reports it"),
        ("## Queues\n\n### Context", "Queues"),
        ("# ADR 7\n\n## Title\n\nQueues", "Queues"),
        ("---\ntitle: 'ADR007: Queues'\n---\n## Context", "Queues"),
        ("# Title\n\nQueues\n\n# Status\n\nAccepted", "Queues"),
        ("# Context\n\nText.", "Use queues"),
        ("", "Use queues"),
    ],
)
def test_titles(text, title):
    assert record(text).title == title


def test_which_files_are_records(tmp_path):
    records = [
        "adr-001-a.md",
        "0002-email-template.md",
        "team/0002-b.md",
        "0003-c/README.md",
        "ADR004.MD",
        "20200925-a.md",
        "20200925-b.md",
        "2021-01-02-c.md",
    ]
    others = ["0000-template.md", "README.md", "adr-template.md", "templates/short.md"]
    files = dict.fromkeys([*records, *others, "unnumbered.md"], "# A\n\nStatus: accepted\n")
    log = log_of(tmp_path, files | {"phase-2-notes.md": "# Notes", "0008-figure.png": b"\x89"})
    assert [adr.path for adr in log.records] == [*records, "unnumbered.md"]
    assert [adr.number for adr in log.records[-3:]] == [20200925, 20210102, None]
    assert log.other_files == tuple(sorted([*others, "phase-2-notes.md"]))
    assert log.collisions == []


def test_a_mention_matches_the_plain_number_or_the_files_own_digits(tmp_path):
    log = log_of(tmp_path, dict.fromkeys(["0020-a.md", "0021-b.md", "0021-c.md"], ""))
    found = [len(log.numbered(digits)) for digits in ("20", "0020", "020", "0021", "")]
    assert found == [1, 1, 0, 2, 0]


def test_what_cannot_be_read_is_a_finding_and_still_a_record(tmp_path):
    files = {
        "0001-old-text.md": "# A\n\nCafé".encode("latin-1"),
        "0002-b.md": "---\ntitle: a: b\n---\n# B\n\nStatus: accepted\n",
        "0003-c.adoc": "= C",
    }
    log = log_of(tmp_path, files)
    assert [(adr.title, adr.status) for adr in log.records] == [
        ("Old text", None),
        ("B", "accepted"),
    ]
    assert sorted(f.place for f in log.findings) == [
        "0001-old-text.md:3",
        "0002-b.md:2",
        "0003-c.adoc",
    ]


def test_records_are_masked_and_named_from_the_root(tmp_path):
    write_tree(tmp_path, {"doc/adr/1-a.md": "# Move /home/kim/app\n"})
    [adr] = read_adr_log(tmp_path / "doc/adr", tmp_path).records
    assert (adr.path, adr.title) == ("doc/adr/1-a.md", "Move ~/app")


@given(jumbled_records)
def test_any_text_is_a_record(tmp_path_factory, text):
    log = log_of(tmp_path_factory.mktemp("log"), {"1-a.md": "", "2-b.md": text, "README.md": text})
    assert [adr.number for adr in log.records] == [1, 2]
    assert all(relation.later != relation.earlier for relation in log.relations)
    assert log.index is None or log.index.listings


def corpus_log(name):
    project = open_project(CORPUS / name)
    return read_adr_log(project.adrs, project.root)


@needs_corpus
@pytest.mark.parametrize("name", ["govuk-aws", "log4brains", "madr"])
def test_public_logs_match_their_labels(name):
    log = corpus_log(f"adr-logs/{name}")
    successors = {old: new for new, olds in log.supersessions().items() for old in olds}
    rows = [
        [
            PurePosixPath(adr.path).name,
            str(adr.number),
            adr.title,
            adr.status or "",
            adr.date or "",
            str(log.by_path[successors[adr.path]].number) if adr.path in successors else "",
        ]
        for adr in log.records
    ]
    labels = (CORPUS / "adr-logs" / name / "expected.tsv").read_text("utf-8").splitlines()
    assert rows == list(csv.reader(labels[1:], delimiter="\t", quoting=csv.QUOTE_NONE))


@needs_corpus
def test_the_real_harness():
    log = corpus_log("ultimate-pi")
    assert [(adr.status, bool(adr.date)) for adr in log.records] == [("accepted", True)] * 39
    assert {log.by_path[r.earlier].number for r in log.relations} == {30, 32, 34, 36, 39, 44}


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Proposed → Accepted", "accepted"),
        ("Proposed 2024-01-01, accepted 2024-02-01", "accepted"),
        ("Accepted, later superseded by ADR 0002", "superseded"),
        ("Accepted 2024-01-01; amended 2024-02-01", "accepted"),
        ("Deprecated (was Proposed -> Accepted)", "deprecated"),
    ],
)
def test_the_last_step_of_a_one_line_history_is_the_status(tmp_path, text, status):
    assert log_of(tmp_path, {"0001-a.md": plain_record("A", text)}).records[0].status == status


def test_a_decision_about_templates_is_a_record_and_a_dated_note_is_not(tmp_path):
    files = {
        "0001-template.md": plain_record("Title", "Proposed"),
        "0002-template.md": plain_record("Template engine"),
        "0003-b.md": "# B",
        "2024-roadmap.md": "# Roadmap",
        "2024-03-05-minutes.md": "# Minutes",
    }
    assert [record.number for record in log_of(tmp_path, files).records] == [2, 3]
