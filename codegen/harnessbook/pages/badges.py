"""Status words as badges. The word carries the meaning; colour and sign only repeat it."""

from functools import lru_cache

from markupsafe import Markup

_WORDS = {
    "good": "accepted, approved, adopted, implemented, ready, pass, ok, proceed, completed, "
    "matches manifest",
    "bad": "blocked, block, block_merge, fail, failed, error, rejected, rollback, critical, "
    "implementation_gap, plan_gap, scope_drift, degraded, unreadable, file unreadable",
    "warn": "warning, warn, partial, revise, replan, stale, conditional_pass, needs_clarification, "
    "needs_user, human_required, inconclusive, aborted, timeout, partly superseded, on hold, "
    "differs from manifest, unattended bypass",
    "info": "proposed, pending, draft, note, active",
    "open": "unknown, unreviewed, skipped, not_installed, not measured",
    "low": "low",
    "med": "med, medium",
    "high": "high",
}
TONES = {word: tone for tone, words in _WORDS.items() for word in words.split(", ")}


@lru_cache(maxsize=1024)
def badge(word: str, tone: str | None = None) -> Markup:
    tone = tone or TONES.get(word.lower(), "plain")
    label = word.replace("_", " ") if word in TONES else word
    return Markup('<span class="hb-badge hb-{}">{}</span>').format(tone, label)
