"""Collects what the judges have to say about one run."""

from typing import Literal

from harnessbook.core.documents import Location
from harnessbook.core.findings import Severity
from harnessbook.review.record import Reason, RunFinding
from harnessbook.sources.runs import Run

_MOST_PER_RULE = 20

Gate = Literal["dag", "review", "status"]


class Notes:
    """`file` is a path inside the run, and `where` a location inside that file."""

    def __init__(self, run: Run) -> None:
        self.reasons: list[Reason] = []
        self.findings: list[RunFinding] = []
        self.evidence_missing: list[str] = []
        self._run_path = run.path
        self._documents = {source.path: source.document for source in run.sources}
        self._said: dict[tuple[str, str | None], int] = {}

    def block(
        self, gate: Gate, rule: str, message: str, file: str | None, where: Location = ()
    ) -> None:
        self._reason(gate, rule, True, message, file, where)

    def cannot_tell(self, gate: Gate, rule: str, message: str, file: str | None = None) -> None:
        self._reason(gate, rule, False, message, file, ())

    def blocked(self, gate: Gate) -> bool:
        return any(reason["blocks"] and reason["gate"] == gate for reason in self.reasons)

    def warn(self, rule: str, message: str, file: str | None, where: Location = ()) -> None:
        self.find(rule, "warning", message, file, self.line(file, where))

    def find(
        self, rule: str, severity: Severity, message: str, file: str | None, line: int | None
    ) -> None:
        if capped := self._capped(rule, file, message):
            path = f"{self._run_path}/{file}" if file else self._run_path
            self.findings.append(
                RunFinding(rule=rule, severity=severity, path=path, line=line, message=capped)
            )

    def lacks(self, evidence: str) -> None:
        self.evidence_missing.append(evidence)

    def line(self, file: str | None, where: Location) -> int | None:
        document = self._documents.get(file) if file and where else None
        return document.line_of(where) if document else None

    def _reason(
        self, gate: Gate, rule: str, blocks: bool, message: str, file: str | None, where: Location
    ) -> None:
        if capped := self._capped(rule, file, message):
            line = self.line(file, where)
            self.reasons.append(
                Reason(rule=rule, gate=gate, blocks=blocks, message=capped, file=file, line=line)
            )

    def _capped(self, rule: str, file: str | None, message: str) -> str | None:
        times = self._said[rule, file] = self._said.get((rule, file), 0) + 1
        if times == _MOST_PER_RULE + 1:
            return "More faults of this kind follow; mend the ones above to see them."
        return message if times <= _MOST_PER_RULE else None
