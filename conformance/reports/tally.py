"""Counting a run's cases: by grade, by check, and by the part of the fixtures that they are in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import NamedTuple

from conformance.operations import FAMILY_OF_GROUP, FAMILY_OF_SUITE, OPERATIONS
from conformance.protocol.operation import WHOLE_ANSWER, Check
from conformance.protocol.verdicts import Checks, Grade
from conformance.results.entry import Entry
from conformance.results.model import REFUSAL_IN_ID, CaseResult, NotRun

OTHER = "other"
"""Stands for the family of cases that this version of the harness does not know."""
OPERATION_OF_GROUP = {group: o for o in OPERATIONS.values() for group in o.groups or [o.name]}


class Bucket(NamedTuple):
    """The finest part of the fixtures that is counted."""

    family: str
    suite: str
    group: str
    bad_input: bool


@dataclass
class Tally:
    grades: Counter[Grade] = field(default_factory=Counter)
    differences: Counter[Grade] = field(default_factory=Counter)
    """The grades of the cases that do not match."""
    failing: int = 0
    """Those differing cases that neither the level, the fixtures nor the build excuses."""
    undecided: int = 0
    """Those differing cases that would fail, had their legality been decided against them."""
    known: int = 0
    """Those differing cases that the fixtures record, or that the build explains."""
    checks: Counter[str] = field(default_factory=Counter)
    """By check, the differing cases that do not pass it."""
    not_run: int = 0
    excluded: int = 0

    @property
    def judged(self) -> int:
        return self.grades.total()

    @property
    def differing(self) -> int:
        return self.differences.total()

    @property
    def same(self) -> int:
        return self.judged - self.differing

    @property
    def shares(self) -> dict[str, int]:
        """The cases that match, then by grade those that do not."""
        shares = {"match": self.same} | {str(grade): self.differences[grade] for grade in Grade}
        return {name: count for name, count in shares.items() if count}

    def add(self, case: CaseResult, level: Grade) -> None:
        self.grades[case.grade] += 1
        if not case.passes(Grade.EXACT):
            self.differences[case.grade] += 1
            self.known += bool(case.known)
            if not (case.known or case.passes(level)):
                self.undecided += case.grade == Grade.UNDECIDED
                self.failing += case.grade != Grade.UNDECIDED
            self.checks.update(failed_checks(case))


def summed(tallies: Iterable[Tally]) -> Tally:
    total, names = Tally(), [one.name for one in fields(Tally)]
    for part in tallies:
        for name in names:
            setattr(total, name, getattr(total, name) + getattr(part, name))
    return total


def tally(entry: Entry) -> Tally:
    total = Tally(not_run=len(entry.run.not_run))
    for part, case in entry.judged():
        total.add(case, part.level_of(case))
    return total


def bucket_of(case: CaseResult | NotRun) -> Bucket:
    bad_input = case.must_be_refused if isinstance(case, CaseResult) else REFUSAL_IN_ID in case.id
    return Bucket(family_name(case.suite, case.group), case.suite, case.group, bad_input)


@cache
def family_name(suite: str, group: str) -> str:
    family = FAMILY_OF_GROUP.get(group) or FAMILY_OF_SUITE.get(suite)
    return family.name if family else OTHER


def checks_of(group: str) -> tuple[Check, ...]:
    return OPERATION_OF_GROUP[group].checks if group in OPERATION_OF_GROUP else WHOLE_ANSWER


def failed_checks(case: CaseResult) -> list[str]:
    """Of a case that does not match. One with no answer to compare passes no check."""
    tolerated = case.approximate and case.grade.at_least(Grade.EQUIVALENT)
    return [
        check.name
        for check in checks_of(case.group)
        if case.checks == Checks() or not check.passes(case.checks, tolerated)
    ]
