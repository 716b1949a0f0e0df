"""A worker's share of a fuzzing run: judge batches, and keep the smallest failure of each kind."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conformance.cases.model import Case
from conformance.fuzz.fresh import BATCH, fresh_batch
from conformance.garbage import collect_rarely
from conformance.results.model import CaseResult
from conformance.runner.command import CommandAdapter
from conformance.runner.conversation import Timeouts
from conformance.runner.run import run_cases
from conformance.verdicts import Grade
from lodestar_ref.speed.compiler import avoid_first_compile

Kind = tuple[str, str]
"""A linkage, and how it fails."""


@dataclass(frozen=True)
class Plan:
    command: Sequence[str]
    timeouts: Timeouts
    seed: int
    cases: int | None
    seconds: float | None
    level: Grade
    linkages: Sequence[str]
    labels: bool


class Specimen(NamedTuple):
    rank: tuple[int, int, int]
    """Its size, then its place in the run, so that the choice owes nothing to the workers."""
    case: Case
    result: CaseResult


@dataclass
class Haul:
    grades: Counter[Grade] = field(default_factory=Counter)
    failures: Counter[Kind] = field(default_factory=Counter)
    smallest: dict[Kind, Specimen] = field(default_factory=dict)
    stopped: str = ""

    def keep(self, kind: Kind, specimen: Specimen) -> None:
        if kind not in self.smallest or specimen.rank < self.smallest[kind].rank:
            self.smallest[kind] = specimen

    def add(self, other: "Haul") -> None:
        self.grades += other.grades
        self.failures += other.failures
        self.stopped = other.stopped
        for kind, specimen in other.smallest.items():
            self.keep(kind, specimen)


def kind_of(result: CaseResult) -> Kind:
    """Shrinking keeps to one kind, so that a small failure of another cannot hide this one."""
    if result.grade in (Grade.ERROR, Grade.UNSUPPORTED):
        return result.group, str(result.grade)
    if result.checks.children is None:
        return result.group, "refusal"
    part = "labels" if result.checks.children and result.checks.ulps == 0 else "tree"
    return result.group, f"{'wrong' if result.grade == Grade.WRONG else 'other'} {part}"


def hunt(plan: Plan, batches: range, deadline: float | None) -> Haul:
    """`deadline` is by the wall clock, which workers on other machines share."""
    avoid_first_compile()
    collect_rarely()
    haul = Haul()
    with CommandAdapter(plan.command, plan.timeouts, reuse=True) as adapter:
        for number in batches:
            if haul.stopped or (number and deadline and time.time() > deadline):
                break
            cases = fresh_batch(plan.seed, number, plan.linkages)
            cases = cases[: plan.cases - number * BATCH] if plan.cases else cases
            judged = run_cases(adapter, cases, labels=plan.labels)
            haul.grades.update(result.grade for result in judged.results)
            haul.stopped = judged.stopped
            by_id = {case.id: case for case in cases}
            for place, result in enumerate(judged.results):
                if not result.passes(plan.level):
                    haul.failures[kind_of(result)] += 1
                    haul.keep(
                        kind_of(result),
                        Specimen((result.size, number, place), by_id[result.id], result),
                    )
    return haul
