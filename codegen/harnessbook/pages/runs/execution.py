"""What happened after approval, and proposals to change the architecture's rules."""

import json
import re

from markupsafe import Markup

from harnessbook.core.loose import as_text, as_word
from harnessbook.pages.badges import badge
from harnessbook.pages.highlighting import code_block
from harnessbook.pages.page import Section
from harnessbook.pages.parts import common, join
from harnessbook.pages.runs.labels import outcome_badge
from harnessbook.pages.runs.view import RunView
from harnessbook.review.record import RunDocument


def execution_section(view: RunView) -> Section | None:
    outcome = view.record["outcome"]
    overview = ""
    if outcome:
        derived = outcome["source"] == "derived" and outcome["remediation_class"]
        overview = common.facts(
            [
                (
                    "Outcome",
                    join(
                        [
                            outcome_badge(view.record),
                            common.muted("derived from the verdict") if derived else "",
                        ],
                        " ",
                    ),
                ),
                (
                    "Steer attempts",
                    f"{outcome['steer_attempts']} used of {outcome['steer_max_attempts']} allowed",
                ),
                ("Sentrux", _sentrux(view)),
            ]
        )
    body = join(
        [
            overview,
            view.folds("executor-summary", status="execution_status", gist="validation_summary"),
            *(view.fold(doc, [_sentrux(view)]) for doc in view.evidence.every("sentrux-signal")),
            view.folds("ls-lint-signal", "eval-benchmark", status="status"),
            view.folds("benchmark-log", status="harness_verify"),
            view.folds("eval-verdict", status="status"),
            view.folds("adversary-report", status="severity"),
            view.folds("review-outcome", "repair-brief", status="remediation_class"),
            view.folds("sentrux-repair-plan", "steer-state", gist="summary"),
        ]
    )
    return Section("execution", "Execution and review", body) if body else None


def proposals_section(view: RunView) -> Section | None:
    documents = view.evidence.every("sentrux-manifest-proposal", "ls-lint-manifest-proposal")
    body = join(_proposal(document, view) for document in documents)
    return Section("proposals", "Manifest proposals", body) if body else None


def _sentrux(view: RunView) -> Markup:
    """A stub, or a signal from a tool that did not run, is never a pass."""
    signal = view.evidence.current("sentrux-signal")
    gate, passed = as_word(signal.get("gate_status")), signal.get("check_pass")
    stub = signal.get("stub") or re.search(r"\bstub", as_word(signal.get("quality_signal_summary")))
    if gate == "degraded":
        return badge("degraded")
    if stub or gate != "pass" or not isinstance(passed, bool):
        return (
            badge("fail")
            if passed is False and gate == "skipped" and not stub
            else badge("Not measured", "open")
        )
    return badge("pass" if passed else "fail")


def _proposal(document: RunDocument, view: RunView) -> Markup:
    content = document["content"] or {}
    blocks = {
        "manifest_patch": (
            "Merge patch",
            code_block(json.dumps(content.get("manifest_patch"), indent=2, ensure_ascii=False)),
        ),
        "adr_draft": (
            "ADR draft",
            Markup('<pre class="hb-plain">{}</pre>').format(as_text(content.get("adr_draft"))),
        ),
    }
    body = join(
        [
            view.rest(content, *blocks),
            common.facts([blocks[key] for key in blocks if key in content]),
        ]
    )
    return view.fold(document, view.gist(content, "change_class", "summary"), body)
