"""The run record: one plain, masked value that every page and report of a run is made from."""

from typing import Literal, TypedDict

from harnessbook.core.documents import Json
from harnessbook.core.findings import Severity

FORMAT = 1

GateStatus = Literal["pass", "fail", "unknown"]
Verdict = Literal["ready", "blocked", "unknown"]


class Reason(TypedDict):
    """Why the verdict is not `ready`. `file` is relative to the run, and holds the evidence."""

    rule: str
    gate: Literal["dag", "review", "status"]
    blocks: bool
    message: str
    file: str | None
    line: int | None


class RunFinding(TypedDict):
    """As a `Finding`, with `path` relative to the project."""

    rule: str
    severity: Severity
    path: str
    line: int | None
    message: str


class ViolationGroup(TypedDict):
    """One schema fault, however many list entries repeat it. `lines` are the first few."""

    field: str
    message: str
    count: int
    lines: list[int]


class RunDocument(TypedDict):
    """One file of the run. Only a `shown` one has `content`."""

    path: str
    kind: str | None
    title: str
    stage: str | None
    round: int | None
    schema: str | None
    validated: bool
    state: Literal["shown", "listed", "unreadable"]
    stale: bool
    content: Json
    withheld: list[str]
    error: str | None
    error_line: int | None
    violations: list[ViolationGroup]


class Dag(TypedDict):
    status: GateStatus
    critical_path: list[str]
    order: list[str]
    cycles: list[list[str]]


class Round(TypedDict):
    number: int
    focus: str
    ready: bool | None
    file: str


class Review(TypedDict):
    status: GateStatus
    profile: str
    profile_source: Literal["messenger", "eligibility", "log", "guessed"]
    required: list[str]
    covered: list[str]
    missing: list[str]
    rounds: list[Round]


class Approval(TypedDict):
    approved: bool
    unattended: bool
    source: str | None


class Waiver(TypedDict):
    reason: str
    rationale: str
    used: bool


class Outcome(TypedDict):
    status: Literal["pass", "fail", "inconclusive", "stale", "unreviewed"]
    remediation_class: str | None
    source: Literal["recorded", "derived"]
    steer_attempts: int
    steer_max_attempts: int
    failed_checks: list[str]
    next_command: str


class Objection(TypedDict):
    kind: str
    text: str
    file: str


class RunHeading(TypedDict):
    """What a link to a run shows."""

    run_id: str
    task: str
    verdict: Verdict


class RunRecord(RunHeading):
    format: int
    path: str
    plan_id: str | None
    task_id: str | None
    planned_files: list[str]
    time: str | None
    risk: str | None
    run_status: str | None
    reasons: list[Reason]
    approval: Approval
    waivers: list[Waiver]
    outcome: Outcome | None
    next_command: str
    dag: Dag
    review: Review
    evidence_missing: list[str]
    objections: list[Objection]
    findings: list[RunFinding]
    revisions: int
    documents: list[RunDocument]
