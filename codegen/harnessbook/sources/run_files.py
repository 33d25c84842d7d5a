"""The one table of a run's files: schema, stage, title, and how much of each may be shown."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache


@dataclass(frozen=True)
class Stage:
    """A step of the harness's workflow. `clue` finds its row under `command` in a practice map."""

    name: str
    phase: str
    command: str = "/harness-plan"
    clue: str | None = None


STAGES = {
    "clarify": Stage("Clarify", "Plan", clue="clarif"),
    "context": Stage("Context", "Plan", clue="reconnaissance|planning.context"),
    "decompose": Stage("Decompose", "Plan", clue="decompos"),
    "hypothesis": Stage("Hypothesis", "Plan", clue="hypothes"),
    "research": Stage("Research", "Plan", clue="research"),
    "plan": Stage("Plan", "Plan", clue="execution.?plan|packet"),
    "debate": Stage("Plan review", "Plan review", clue="review.?gate|review.?round|plan review"),
    "approval": Stage("Approval", "Plan review", clue="approv"),
    "execute": Stage("Execute", "Execute", "/harness-run"),
    "review": Stage("Review", "Review", "/harness-review"),
    "steer": Stage("Steer", "Steer", "/harness-steer"),
}
WHOLE_RUN = "Whole run"


@dataclass(frozen=True)
class RunFile:
    """`path` is where the harness writes it; N stands for a round and PHASE for a phase.

    `shown` is None where the whole file may be shown, else the only fields that may.
    """

    path: str
    title: str
    stage: str | None
    schema: str | None = None
    shown: tuple[str, ...] | None = None

    @cached_property
    def kind(self) -> str:
        return self.path.rpartition("/")[2].partition(".")[0].removesuffix("-rN")

    @property
    def phase(self) -> str:
        return STAGES[self.stage].phase if self.stage else WHOLE_RUN


def _artifact(name: str, title: str, stage: str | None, schema: str | None = "") -> RunFile:
    """An empty `schema` means the file's own name."""
    path = f"artifacts/{name}" if "." in name else f"artifacts/{name}.yaml"
    return RunFile(path, title, stage, name.partition(".")[0] if schema == "" else schema)


_ROUND = "plan-review-round-draft"
_TRACE_FIELDS = (
    *("run_id", "plan_id", "phase", "model", "thinking_level", "started_at", "ended_at"),
    *("duration_ms", "tool_span_count", "artifact_ref_count", "cost"),
)
_BENCHMARK_FIELDS = (
    *("harness_verify", "sentrux_check", "sentrux_gate", "ls_lint", "adversary_repro"),
    *("ls_lint_violations", "steer_attempt"),
)

RUN_FILES = (
    RunFile("run-context.yaml", "Run context", None, "harness-run-context"),
    _artifact("task-clarification", "Task clarification", "clarify", "plan-task-clarification"),
    _artifact("planning-context", "Planning context", "context", "plan-planning-context"),
    _artifact("scout-graphify", "Graph scout", "context", "plan-scout-findings"),
    _artifact("scout-structure", "Structure scout", "context", "plan-scout-findings"),
    _artifact("scout-semantic", "Semantic scout", "context", "plan-scout-findings"),
    _artifact("decomposition", "Decomposition", "decompose", "plan-decomposition-brief"),
    _artifact("hypothesis", "Hypothesis", "hypothesis", "plan-hypothesis-brief"),
    _artifact(
        "implementation-research",
        "Implementation research",
        "research",
        "plan-implementation-research-brief",
    ),
    _artifact("stack", "Stack research", "research", "plan-stack-brief"),
    RunFile("research-brief.yaml", "Research brief", "research"),
    RunFile("plan-packet.yaml", "Plan packet", "plan", "plan-packet"),
    RunFile("plan-dag-validation.yaml", "Stored DAG result", "plan"),
    _artifact("execution-plan-draft", "Execution plan draft", "plan", "plan-execution-plan-brief"),
    _artifact("plan-synthesis-route", "Synthesis route", "plan", None),
    _artifact("sentrux-manifest-proposal", "Architecture manifest proposal", "plan"),
    _artifact("ls-lint-manifest-proposal", "Naming manifest proposal", "plan"),
    _artifact("plan-phase-status", "Phase status", "plan"),
    _artifact("plan-phase-waiver", "Waivers", "plan"),
    _artifact("plan-debate-eligibility", "Review profile choice", "debate", None),
    RunFile("debate-messenger/state.json", "Debate state", "debate"),
    _artifact(
        "hypothesis-validation-rN", "Hypothesis evaluation", "debate", "plan-hypothesis-eval"
    ),
    _artifact("validation-turn-rN", "Validation turn", "debate", "plan-validation-turn"),
    _artifact("adversary-brief-rN", "Adversary brief", "debate", "plan-adversary-brief"),
    _artifact("sprint-audit-rN", "Sprint audit", "debate", "plan-sprint-audit-turn"),
    _artifact("review-round-draft-rN", "Round draft", "debate", _ROUND),
    _artifact("review-round-rN", "Review round", "debate", _ROUND),
    _artifact("review-round-consolidated", "Consolidated round", "debate", _ROUND),
    _artifact("review-round-parallel-probes", "Parallel-probes round", "debate", _ROUND),
    RunFile("debate-messenger/threads/round-N/transcript.jsonl", "Transcript", "debate", shown=()),
    RunFile("../../debates/debate-log.jsonl", "Debate log", "debate", shown=()),
    RunFile("../../debates/consensus.json", "Consensus", "debate", "consensus-packet"),
    RunFile("plan-review.md", "The harness's review page", "approval", shown=()),
    RunFile("artifacts/plan-approval-audit.yaml", "Approval audit", "approval", shown=()),
    _artifact("human-required", "Request for a person", None, "harness-human-required"),
    RunFile(
        "handoff/executor-summary.yaml", "Executor handoff", "execute", "harness-executor-handoff"
    ),
    _artifact("git-workflow", "Git workflow", "execute", None),
    _artifact("executor-rollback", "Rollback references", "execute", None),
    _artifact("sentrux-signal", "Sentrux signal", "execute"),
    _artifact("ls-lint-signal", "Naming signal", "execute"),
    _artifact("sentrux-report.json", "Sentrux report", "execute"),
    _artifact("sentrux-diagnostics.json", "Sentrux diagnostics", "execute"),
    RunFile("artifacts/benchmark-log.yaml", "Benchmark log", "review", shown=_BENCHMARK_FIELDS),
    _artifact("eval-benchmark", "Benchmark evaluation", "review", None),
    _artifact("eval-verdict", "Evaluator's verdict", "review"),
    _artifact("adversary-report", "Adversary report", "review"),
    _artifact("sentrux-repair-plan", "Sentrux repair plan", "review"),
    _artifact("review-outcome", "Review outcome", "review"),
    _artifact("repair-brief", "Repair brief", "review"),
    _artifact("steer-state", "Steer state", "steer"),
    RunFile("artifacts/hygiene-repair-log.yaml", "Hygiene repair log", "steer", shown=()),
    RunFile("trace.json", "Trace", None, "harness-run-record", _TRACE_FIELDS),
    RunFile("trace-PHASE.json", "Phase trace", None, "harness-run-record", _TRACE_FIELDS),
    RunFile("events.jsonl", "Events", None, shown=()),
)
BY_KIND = {file.kind: file for file in RUN_FILES}

# Where the research brief keeps its copy of each kind.
BRIEF_SECTIONS = {
    "decomposition": "decomposition",
    "hypothesis": "hypothesis",
    "implementation-research": "implementation",
    "stack": "stack",
    "hypothesis-validation": "eval",
}
# Schemas that govern a part of a file, or an older form of it.
ALSO_GOVERNS = {"plan-execution-plan": "plan-packet", "run-trace": "trace"}

DATA_SUFFIXES = ("yaml", "yml", "json")
_USUAL_FOLDERS = ("", "artifacts", "handoff")


@lru_cache(maxsize=1024)
def identify(path: str) -> tuple[RunFile, int | None] | None:
    """The entry for a path inside a run, and its round. Agents misplace and miscase files."""
    path = path.lower()
    if transcript := re.fullmatch(
        r"debate-messenger/threads/round-(\d{1,6})/transcript\.jsonl", path
    ):
        return BY_KIND["transcript"], int(transcript[1])
    folder, _, name = path.rpartition("/")
    stem, _, suffix = name.partition(".")
    numbered = re.fullmatch(r"(.+)-r(\d{1,6})", stem)
    kind = numbered[1] if numbered else re.sub(r"^trace-[a-z]+$", "trace-PHASE", stem)
    file = BY_KIND.get(kind)
    if file is None or bool(numbered) != ("-rN." in file.path):
        return None
    home = file.path.rpartition("/")[0]
    placed = folder == home or (folder in _USUAL_FOLDERS and home in _USUAL_FOLDERS)
    usual_suffix = file.path.rpartition(".")[2]
    readable = suffix == usual_suffix or {suffix, usual_suffix} <= set(DATA_SUFFIXES)
    return (file, int(numbered[2]) if numbered else None) if placed and readable else None


def named_schema(path: str) -> str | None:
    """The schema that a file outside the table would be named after."""
    folder, _, name = path.lower().rpartition("/")
    stem, _, suffix = name.partition(".")
    usual = folder in _USUAL_FOLDERS and suffix in DATA_SUFFIXES
    return re.sub(r"-r\d+$", "", stem) if usual else None


def files_governed_by(schema: str) -> list[RunFile]:
    return [f for f in RUN_FILES if f.schema == schema or f.kind == ALSO_GOVERNS.get(schema)]
