"""Findings as text for a terminal, as JSON, and as GitHub Actions annotations."""

import json
import posixpath
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from harnessbook.core.findings import SEVERITIES, Finding
from harnessbook.core.wording import count, listing


def as_text(findings: Sequence[Finding]) -> str:
    return "".join(f"{f.place}: {f.severity}: {f.message} [{f.rule}]\n" for f in findings)


def as_json(findings: Sequence[Finding]) -> str:
    return json.dumps({"findings": [asdict(finding) for finding in findings]}, indent=2) + "\n"


def as_annotations(findings: Sequence[Finding], prefix: str) -> str:
    """`prefix` is the project's folder within its repository."""
    lines = []
    for finding in findings:
        path = posixpath.normpath(posixpath.join(prefix, finding.path))
        file = path.replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
        line = f",line={finding.line}" if finding.line else ""
        level = "notice" if finding.severity == "note" else finding.severity
        message = finding.message.replace("%", "%25")  # A finding holds no line break.
        lines.append(f"::{level} file={file}{line},title={finding.rule}::{message}\n")
    return "".join(lines)


def totals(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return (
        listing(count(counts[name], name) for name in SEVERITIES if counts[name]) or "No findings"
    )
