"""A dbt command's run results, as plain data that needs no import of dbt."""

from dataclasses import dataclass
from typing import Any

from aq.marts.record import Check

# The options with which aq runs dbt, since it reports the results itself.
QUIETLY = ("--log-level=none", "--log-level-file=none", "--no-write-json")

# A model, seed, test or source, as dbt's manifest.json describes it.
Node = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """One model, seed, test or hook that dbt ran or compiled."""

    node: Node
    status: str  # success, pass, warn, fail, error or skipped
    message: str
    failures: int
    names: str  # a failed test's first few rows, in words

    @property
    def has_failed(self) -> bool:
        return self.status in ("error", "fail")


@dataclass(frozen=True)
class Run:
    is_success: bool
    steps: list[Step]
    error: str | None = None  # what stopped dbt before or between its steps
    is_wrong_usage: bool = False


def checks(steps: list[Step]) -> list[Check]:
    tests = (step for step in steps if step.node["resource_type"] == "test")
    return sorted(map(_check, tests), key=lambda check: check.name)


def _check(step: Step) -> Check:
    meta, finding = step.node["config"]["meta"], ""
    if step.status == "error":
        finding = step.message
    elif step.status in ("warn", "fail"):
        finding = f"{meta.get('counts', 'rows that fail this check')}: {step.failures:,}"
    description, reason = step.node["description"].strip(), meta.get("reason", "").strip()
    name = step.node["name"]
    return Check(name, step.status, step.failures, finding, description, reason, step.names)
