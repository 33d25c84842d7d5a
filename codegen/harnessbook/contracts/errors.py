"""How generating models stops."""

from harnessbook.core.errors import HarnessbookError
from harnessbook.core.findings import Finding
from harnessbook.core.wording import count


class FaultySchemasError(HarnessbookError):
    """No package can be made until `findings` are mended."""

    def __init__(self, findings: list[Finding]) -> None:
        faults = count(len(findings), "fault")
        super().__init__(f"The schemas have {faults}; the package was left as it was.")
        self.findings = findings
