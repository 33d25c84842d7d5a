"""Seeded, realistic runs: the samples' files, with new text and a new graph in each."""

import json
import random
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import yaml

SAMPLES = Path(__file__).resolve().parents[1] / "site" / "runs"

_PLANNING = (
    *("task-clarification", "planning-context", "decomposition", "hypothesis", "stack"),
    *("implementation-research", "hypothesis-validation-r1", "adversary-brief-r1"),
    *("review-round-r1", "review-round-r2", "review-round-r3", "review-round-r4"),
)
_REVIEW = ("sentrux-signal", "eval-verdict", "adversary-report", "review-outcome", "steer-state")
_NAMES = ("run-context", "plan-packet", *(f"artifacts/{name}" for name in (*_PLANNING, *_REVIEW)))
_MENTIONS = ("ADR 0001", "`PlanPacket`", "`/harness-steer`", "**must**", "`retry_limit`", "AC-1")


class RunMaker:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.files = {
            f"{name}.yaml": yaml.load(
                (SAMPLES / f"sample-repaired/{name}.yaml").read_bytes(), yaml.CSafeLoader
            )
            for name in _NAMES
        }
        text = " ".join(path.read_text("utf-8") for path in sorted(SAMPLES.rglob("*.yaml")))
        self.words = re.findall(r"(?<= )[a-z]+(?= )", text)
        self.clock = datetime(2026, 6, 1, tzinfo=UTC)

    def run(self, items: int | None = None) -> tuple[str, dict[str, Any]]:
        """An id, and the documents by path."""
        rng = self.rng
        self.clock += timedelta(minutes=rng.randint(1, 500))
        run_id = f"{rng.getrandbits(96):024x}-{int(self.clock.timestamp() * 1000)}"
        files = self.varied(self.files)
        files["run-context.yaml"] |= {
            "run_id": run_id,
            "task_summary": self.sentence(8),
            "updated_at": self.clock.isoformat(),
            "project_root": "/home/dev/shop",
        }
        self.replan(files["plan-packet.yaml"], items or rng.randint(8, 20))
        if rng.random() < 0.4:
            files["artifacts/eval-verdict.yaml"] |= {"status": "fail", "failed_checks": ["AC-2"]}
            remediation = rng.choice(["implementation_gap", "implementation_gap", "plan_gap"])
            files["artifacts/review-outcome.yaml"] |= {
                "status": "fail",
                "remediation_class": remediation,
            }
        files["artifacts/steer-state.yaml"]["attempt"] = rng.choice([0, 0, 1, 2])
        files["artifacts/review-round-r4.yaml"]["review_gate_ready"] = rng.random() < 0.9
        return run_id, files

    def sentence(self, length: int) -> str:
        words = self.rng.choices(self.words, k=length)
        if self.rng.random() < 0.15:
            words[self.rng.randrange(1, length)] = self.rng.choice(_MENTIONS)
        return " ".join([words[0].capitalize(), *words[1:]]) + "."

    def varied(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.varied(entry) for key, entry in value.items()}
        if isinstance(value, list):
            return [self.varied(entry) for entry in value]
        if isinstance(value, str) and value.endswith("."):
            return " ".join(
                self.sentence(self.rng.randint(8, 22)) for _ in range(self.rng.randint(1, 4))
            )
        return value

    def replan(self, packet: dict[str, Any], size: int) -> None:
        rng, plan = self.rng, packet["execution_plan"]
        ids = [f"WI-{number}" for number in range(1, size + 1)]
        checks = [check["id"] for check in packet["acceptance_checks"]]
        pattern = plan["work_items"][0]
        plan["work_items"] = [
            self.varied(pattern)
            | {
                "work_item_id": item,
                "title": self.sentence(rng.randint(2, 6)).rstrip("."),
                "phase_id": plan["phases"][n * len(plan["phases"]) // size]["phase_id"],
                "lake_id": plan["lakes"][n * len(plan["lakes"]) // size]["lake_id"],
                "depends_on": rng.sample(ids[max(0, n - 7) : n], min(n, rng.choice([0, 1, 1, 2]))),
                "files": [
                    f"shop/{rng.choice(self.words)}/{rng.choice(self.words)}_{n}.py"
                    for _ in range(rng.randint(1, 3))
                ],
                "acceptance_check_ids": checks[n % len(checks) :: size],
            }
            for n, item in enumerate(ids)
        ]
        for phase in plan["phases"]:
            members = (item for item in plan["work_items"] if item["phase_id"] == phase["phase_id"])
            phase["work_item_ids"] = [item["work_item_id"] for item in members]
        plan["schedule_metadata"] |= {"critical_path_work_item_ids": [], "parallel_groups": []}


def write_run(folder: Path, files: dict[str, Any]) -> None:
    (folder / "artifacts").mkdir(parents=True)
    for name, value in files.items():
        # Through JSON, so that a value used twice is not written as an alias.
        text = yaml.dump(json.loads(json.dumps(value)), Dumper=yaml.CSafeDumper, sort_keys=False)
        (folder / name).write_text(text, "utf-8")


def as_markdown(run_id: str, files: dict[str, Any]) -> str:
    """The same facts as a finished page for MkDocs: headings, lists and tables."""
    return "\n".join([f"# {run_id}", *_markdown(files, 2)])


def _markdown(value: Any, level: int) -> list[str]:
    if isinstance(value, dict):
        lines = []
        for key, entry in value.items():
            if entry and isinstance(entry, dict | list):
                lines += [
                    "",
                    f"{'#' * level} {key}" if level < 4 else f"**{key}**",
                    "",
                    *_markdown(entry, level + 1),
                    "",
                ]
            else:
                lines.append(f"- **{key}:** {entry}")
        return lines
    if not isinstance(value[0], dict):
        return [f"- {entry}" for entry in value]
    rows = [list(value[0]), ["---"] * len(value[0]), *(entry.values() for entry in value)]
    return [f"| {' | '.join(map(str, row))} |" for row in rows]
