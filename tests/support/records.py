"""One decision record in every notation, and miniature logs."""

import json

from hypothesis import strategies as st

from harnessbook.sources.adrs import read_adr_log
from tests.support.projects import invoke, write_tree

BODY = "\n## Context\n\nWrites arrive in bursts.\n"
NOTATIONS = {
    "bullets": "# ADR 0007: Use queues\n\n- **Status:** Accepted\n- **Date:** 2024-03-05\n" + BODY,
    "bold lines": "# ADR-0007: Use queues\n\n**Status**: Accepted  \n**Date**: 2024-03-05\n" + BODY,
    "plain lines": "# Use queues\n\nDate: 5 March 2024\nStatus: Accepted\n" + BODY,
    "all bold": "# Use queues\n\n**Status: Accepted**\n\n**Date: 2024-03-05**\n" + BODY,
    "quoted": "# Use queues\n\n> Status: Accepted\n> Date: 2024-03-05\n" + BODY,
    "one line": "# Use queues\n\n**Status:** Accepted | **Date:** 2024-03-05\n" + BODY,
    "label above": "# Use queues\n\n**Status**\n\nAccepted\n\n**Date**\n\n2024-03-05\n" + BODY,
    "in a heading": "# Use queues\n\nDate: 2024-03-05\n\n## Status: Accepted\n" + BODY,
    "adr-tools": "# 7. Use queues\n\nDate: 2024-03-05\n\n## Status\n\nAccepted\n" + BODY,
    "section last": "# 7. Use queues\n\nDate: 2024-03-05\n" + BODY + "\n## Status\nAccepted",
    "dated status": "# Use queues\n\n## Status\n\nAccepted (2024-03-05)\n" + BODY,
    "underlined": "Use queues\n===\n\nStatus\n---\n\nAccepted\n\nDate\n---\n\nMarch 5, 2024\n"
    + BODY,
    "madr 2": "# Use queues\n\n* Status: accepted <!-- optional -->\n* Date: 2024-03-05\n" + BODY,
    "madr 4": '---\nstatus: "accepted"\ndate: 2024-03-05\ninformed: ops\n---\n# Use queues\n'
    + BODY,
    "yaml list": "---\ntitle: Use queues\nstatus:\n  - accepted\ndate: '2024-03-05'\n---\n" + BODY,
    "rows": "# Use queues\n\n| | |\n|-|-|\n| **Status** | Accepted |\n| Date | 2024-03-05 |\n"
    + BODY,
    "header row": "# Use queues\n\n| Status | Accepted |\n|-|-|\n| Date | 2024-03-05 |\n" + BODY,
    "columns": "# Use queues\n\nStatus | Date | By\n-|-|-\nAccepted | 2024-03-05 | ops\n" + BODY,
    "metadata": "# Use queues\n\n## Metadata\n\n- Status: Accepted\n- Date: 2024-03-05\n" + BODY,
}

_PIECES = ["---\n", "\n", "\n\n", "# ", "## ", "Status", "status: ", "Date", "Title", ":", "|", " "]
_PIECES += ["|-|-|\n", "**", "- ", "'", "[", "](1-a.md)", "===\n", "> ", "\\", "```\n", "<!--"]
_PIECES += ["Accepted", "supersedes ", "ADR 1", "2024-01-01"]
jumbled_records = st.lists(st.sampled_from(_PIECES), max_size=30).map("".join)


def plain_record(title, status="Accepted", more=""):
    return f"# {title}\n\n- Status: {status}\n- Date: 2024-01-01\n{BODY}{more}"


def log_of(folder, files):
    return read_adr_log(write_tree(folder, files), folder)


def adr(folder, *args, code=0):
    """Run an `adr` command on the log in `folder`."""
    result = invoke("adr", "--dir", folder, *args)
    assert result.exit_code == code, result.output
    return result


def listed(folder):
    """The log's entries by number."""
    entries = json.loads(adr(folder, "list", "--format", "json").stdout)
    return {entry["number"]: entry for entry in entries}
