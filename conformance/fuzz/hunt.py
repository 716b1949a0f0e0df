"""A worker's share of a fuzzing run: judge batches, and keep the smallest failure of each kind."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from conformance.fuzz.claims import Claims
from conformance.fuzz.fresh import BATCH, Filters, fresh_batch
from conformance.garbage import collect_rarely
from conformance.operations import stage_of
from conformance.protocol.case import Case
from conformance.protocol.verdicts import Grade
from conformance.results.model import CaseResult
from conformance.runner.command import CommandAdapter
from conformance.runner.conversation import Timeouts
from conformance.runner.run import Judged, run_cases

Kind = tuple[str, str]
"""A group, and how it fails."""


@dataclass(frozen=True)
class Plan:
    command: Sequence[str]
    timeouts: Timeouts
    seed: int
    cases: int | None
    seconds: float | None
    claims: Claims
    suites: Sequence[str]
    filters: Filters
    labels: bool
    folder: Path | None = None
    """Where the adapter runs."""
    replay: Sequence[str] = ()
    """What `check` needs, beside the findings, to judge them as this run does."""


class Failing(NamedTuple):
    rank: tuple[int, int, int]
    """Its size, then its place in the run, so that the choice owes nothing to the workers."""
    case: Case
    result: CaseResult
    suite: str


@dataclass
class Tally:
    grades: Counter[Grade] = field(default_factory=Counter)
    failures: Counter[Kind] = field(default_factory=Counter)
    smallest: dict[Kind, Failing] = field(default_factory=dict)
    stopped: str = ""
    excluded: int = 0

    def keep(self, kind: Kind, failing: Failing) -> None:
        if kind not in self.smallest or failing.rank < self.smallest[kind].rank:
            self.smallest[kind] = failing

    def add(self, other: "Tally") -> None:
        self.grades += other.grades
        self.failures += other.failures
        self.stopped = other.stopped
        self.excluded += other.excluded
        for kind, failing in other.smallest.items():
            self.keep(kind, failing)


def kind_of(case: Case, result: CaseResult, judged: Judged) -> Kind:
    """Shrinking keeps to one kind, so that a small failure of another cannot hide this one."""
    if result.grade in (Grade.ERROR, Grade.UNSUPPORTED, Grade.UNDECIDED):
        return result.group, str(result.grade)
    stage = stage_of(case, judged.answers.get(case.id, {}))
    return result.group, f"{'wrong' if result.grade == Grade.WRONG else 'other'} {stage}"


def hunt(plan: Plan, batches: range, deadline: float | None) -> Tally:
    """`deadline` is by the wall clock, which workers on other machines share."""
    collect_rarely()
    tally = Tally()
    with CommandAdapter(plan.command, plan.timeouts, reuse=True, folder=plan.folder) as adapter:
        for number in batches:
            if tally.stopped or (number and deadline and time.time() > deadline):
                break
            cases = fresh_batch(plan.seed, number, plan.suites, plan.filters)
            cases = cases[: plan.cases - number * BATCH] if plan.cases else cases
            suites = {case.id: suite for case, suite in zip(cases, cycle(plan.suites))}
            claimed = [one for case in cases if (one := plan.claims.judged(case, suites[case.id]))]
            judged = run_cases(adapter, claimed, labels=plan.labels)
            grades = [result.grade for result in judged.results if not plan.claims.excuses(result)]
            tally.grades.update(grades)
            tally.excluded += len(cases) - len(claimed) + len(judged.results) - len(grades)
            tally.stopped = judged.stopped
            by_id = {case.id: case for case in cases}
            for place, result in enumerate(judged.results):
                if plan.claims.fails(result, suites[result.id]):
                    kind = kind_of(by_id[result.id], result, judged)
                    tally.failures[kind] += 1
                    tally.keep(
                        kind,
                        Failing(
                            (result.size, number, place),
                            by_id[result.id],
                            result,
                            suites[result.id],
                        ),
                    )
    return tally
