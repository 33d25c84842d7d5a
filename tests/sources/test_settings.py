from hypothesis import given
from hypothesis import strategies as st

from harnessbook.sources.settings import parse_settings

TEMPLATE = """\
# About this file.

# --- Web ---
# How pages are fetched.
# When WEB_MODE=slow the cache is off.
WEB_MODE=fast
# WEB_RETRIES=3  # none at 0
# DEBUG=1 turns on the log
export WEB_TITLE = "a # b" # quoted

# A remark on the group.

# ===== Keys =====
# API_KEY=
DB_PASSWORD=swordfish
not a setting
"""


def test_groups_defaults_and_comments():
    template = parse_settings("env", TEMPLATE)
    assert [
        (s.group, s.name, s.default, s.commented_out, s.comment) for s in template.settings
    ] == [
        (
            "Web",
            "WEB_MODE",
            "fast",
            False,
            "How pages are fetched.\nWhen WEB_MODE=slow the cache is off.",
        ),
        ("Web", "WEB_RETRIES", "3", True, "none at 0"),
        ("Web", "WEB_TITLE", "a # b", False, "DEBUG=1 turns on the log\nquoted"),
        ("Keys", "API_KEY", "", True, ""),
        ("Keys", "DB_PASSWORD", "[masked]", False, ""),
    ]
    assert template.notes == {"": "About this file.", "Web": "A remark on the group.", "Keys": ""}
    assert [(f.rule, f.line) for f in template.findings] == [("setting-syntax", 16)]


_PIECES = ["A", "b_1", "=", "#", " ", "\t", "\n", '"', "'", "\\", "export ", "---", "é"]


@given(st.lists(st.sampled_from(_PIECES)).map("".join))
def test_every_line_that_is_no_comment_is_a_setting_or_a_finding(text):
    template = parse_settings("env", text)
    lines = [line.strip() for line in text.split("\n")]
    read = [s.line for s in template.settings if not s.commented_out]
    assert sorted(read + [finding.line for finding in template.findings]) == [
        number for number, line in enumerate(lines, start=1) if line and not line.startswith("#")
    ]
    assert all(setting.name in lines[setting.line - 1] for setting in template.settings)
