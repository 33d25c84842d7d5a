"""What keeps happening across runs. Each figure links to the runs that it counts."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import urlencode

from markupsafe import Markup

from harnessbook.pages.runs.labels import NOT_EXECUTED, outcome_word
from harnessbook.pages.templating import macros
from harnessbook.review.record import RunRecord
from harnessbook.review.rules import BLOCKING_RULES

_MOST_PERIODS = 26
_MOST_RANKED = 5
_WIDTH, _HEIGHT = 1200, 110
# From the foot of a column upwards.
_OUTCOMES = (
    *("pass", "implementation_gap", "plan_gap", "rollback", "inconclusive", "stale", "unreviewed"),
    NOT_EXECUTED,
)


@dataclass(frozen=True)
class _Figure:
    label: str
    runs: int
    href: str


@dataclass(frozen=True)
class _Segment:
    figure: _Figure
    outcome: str
    x: float
    y: float
    width: float
    height: float


def trends(records: Sequence[RunRecord]) -> Markup:
    executed = [outcome for record in records if (outcome := record["outcome"])]
    reviewed = [outcome for outcome in executed if outcome["remediation_class"]]
    first_pass = sum(o["status"] == "pass" and not o["steer_attempts"] for o in reviewed)
    reasons = Counter(
        rule for r in records for rule in sorted({x["rule"] for x in r["reasons"] if x["blocks"]})
    )
    classes = Counter(str(o["remediation_class"]) for o in reviewed if o["status"] != "pass")
    attempts = Counter(outcome["steer_attempts"] for outcome in executed)
    rankings = {
        "Steer attempts": [
            _Figure(str(n or "None"), runs, _query(steer=str(n)))
            for n, runs in sorted(attempts.items())
        ],
        "Blocking reasons": [
            _Figure(BLOCKING_RULES.get(r, r), runs, _query(reason=r))
            for r, runs in reasons.most_common(_MOST_RANKED)
        ],
        "Remediation classes": [
            _Figure(c.replace("_", " ").capitalize(), runs, _query(outcome=c))
            for c, runs in classes.most_common()
        ],
    }
    passed = _Figure("", first_pass, _query(outcome="pass", steer="0"))
    return Markup(macros("runs").trends(_over_time(records), passed, len(reviewed), rankings))


def _over_time(records: Sequence[RunRecord]) -> Markup:
    dated = [(date.fromisoformat(r["time"][:10]), outcome_word(r)) for r in records if r["time"]]
    if len({day for day, _ in dated}) < 2:
        return Markup()
    first, last = min(dated)[0], max(dated)[0]
    unit, start_of = _unit((last - first).days)
    starts = [start_of(last)]
    while starts[0] > first and len(starts) < _MOST_PERIODS:
        starts.insert(0, start_of(starts[0] - timedelta(days=1)))
    counts = Counter((start_of(day), outcome) for day, outcome in dated if day >= starts[0])
    tallest = max(3, *Counter(start for start, _ in counts.elements()).values())

    segments, step = [], _WIDTH / max(len(starts), 12)
    ends = [*(start - timedelta(days=1) for start in starts[1:]), last]
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        y = float(_HEIGHT)
        for outcome in _OUTCOMES:
            if runs := counts[start, outcome]:
                height = runs / tallest * _HEIGHT
                y -= height
                period = f"{start}" if start == end else f"{start} to {end}"
                href = _query(outcome=outcome, **{"from": str(start), "to": str(end)})
                figure = _Figure(f"{period}, {outcome.replace('_', ' ')}", runs, href)
                segments.append(
                    _Segment(
                        figure, outcome, *(round(n, 1) for n in (index * step, y, step - 4, height))
                    )
                )
    ticks = [
        (round(index * step), str(start))
        for index, start in enumerate(starts)
        if index % max(1, round(110 / step + 0.5)) == 0 and index * step < _WIDTH - 70
    ]
    present = [outcome for outcome in _OUTCOMES if any(s.outcome == outcome for s in segments)]
    left_out = len(records) - counts.total()
    return Markup(
        macros("runs").over_time(segments, ticks, present, unit, tallest, left_out, _WIDTH, _HEIGHT)
    )


def _unit(days: int) -> tuple[str, Callable[[date], date]]:
    if days < _MOST_PERIODS:
        return "day", lambda day: day
    if days < (_MOST_PERIODS - 1) * 7:
        return "week", lambda day: day - timedelta(days=day.weekday())
    return "month", lambda day: day.replace(day=1)


def _query(**filters: str) -> str:
    return f"?{urlencode(filters)}#hb-run-list"
