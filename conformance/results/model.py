"""The results of adapters on a selection of cases. Reports read these and nothing else."""

import platform
from datetime import UTC, datetime
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Literal

import msgspec

from conformance.formats import FORMAT
from conformance.protocol.case import Answer, Build, Precision, Request, Strength
from conformance.protocol.verdicts import Checks, Grade
from conformance.results.levels import Levels

REFUSAL_IN_ID = "/refuse/"
"""In the id of every shipped case of bad input."""


class Evidence(msgspec.Struct, frozen=True):
    request: Request
    expected: Answer
    answer: Answer | None
    """As it came, so possibly malformed; None if nothing usable came."""


class CaseResult(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    suite: str
    group: str
    """The linkage, or else the operation."""
    size: int
    grade: Grade
    checks: Checks = Checks()
    digest: str = ""
    approximate: bool = False
    """The golden answer's last bits are an accident, so `close` passes every level."""
    accidental: bool = False
    """It departs only where scikit-learn's choice is an accident, and so passes every level."""
    bad_input: bool = False
    """The right answer is a refusal. The first release did not record it: see `must_be_refused`."""
    reason: str = ""
    stderr: str = ""
    evidence: Evidence | None = None
    known: Literal["", "recorded", "fused"] = ""
    """Why a difference of scikit-learn's is no news: the fixtures have it, or the build explains it."""

    @property
    def key(self) -> tuple[str, str]:
        return self.suite, self.id

    @property
    def must_be_refused(self) -> bool:
        if self.evidence:
            return "error" in self.evidence.expected
        return self.bad_input or REFUSAL_IN_ID in self.id

    @property
    def effective_grade(self) -> Grade:
        """To depart only from an accident is no worse than `exact`."""
        excused = self.accidental or (self.approximate and self.grade == Grade.CLOSE)
        return Grade.EXACT if excused else self.grade

    @property
    def fingerprint(self) -> str:
        """Equal for equal answers, and for the same way of giving none."""
        return self.digest or self.grade

    def passes(self, level: Grade) -> bool:
        return self.effective_grade.at_least(level)


class NotRun(msgspec.Struct, frozen=True):
    """A selected case that was never judged."""

    id: str
    suite: str
    group: str

    @property
    def key(self) -> tuple[str, str]:
        return self.suite, self.id


class Excluded(msgspec.Struct, frozen=True, kw_only=True):
    """Cases that were left out for one reason. They neither pass nor fail."""

    reason: str
    patterns: list[str] = []
    """Empty for the cases that single precision cannot hold."""
    cases: list[NotRun]


class Diagnosis(msgspec.Struct, frozen=True, kw_only=True):
    """A mistake that reproduces all of the port's answers at some stage, or most of them."""

    name: str
    cause: str
    fix: str
    groups: dict[str, int]
    """By linkage or operation, the differing answers that are reproduced, and are not without it."""
    stage: str = ""
    """Empty for an older scikit-learn's behaviour."""
    left: int = 0
    """In those groups, the answers that depart at its stage and are not reproduced."""
    example: str = ""
    """The id of the smallest case that it reproduces."""
    alternatives: list[str] = []
    """Other mistakes that fit these answers just as well."""

    @property
    def cases(self) -> int:
        return sum(self.groups.values())


class Departure(msgspec.Struct, frozen=True, kw_only=True):
    """A stage of the computation at which one linkage's or operation's answers depart."""

    stage: str
    group: str
    cases: int
    """A case that departs at two stages counts for both."""
    example: str = ""
    """The id of the smallest of those cases."""
    evidence: str = ""
    """The smallest sign of it, as a sentence."""
    shared: list[str] = []
    """What these cases have in common and others lack, such as "over 16 features"."""
    section: str = ""
    """Where the stage is specified, as in "spec.md#the-cut"."""


class Run(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    name: str
    kind: Literal["port", "reference", "sklearn"] = "port"
    target: str = ""
    """For a run of scikit-learn, what was asked for: "1.2", "latest", "installed" or a Python."""
    command: list[str] = []
    """The adapter."""
    options: list[str] = []
    """What `check`, `explain` or `matrix` needs beside a case's id to judge it as this run did."""
    started: str = msgspec.field(default_factory=lambda: datetime.now(UTC).isoformat())
    platform: str = msgspec.field(default_factory=lambda: this_platform())
    build: Build | None = None
    """For a run of scikit-learn."""
    fixtures: dict[str, str] = {}
    """By suite, the hash of its cases."""
    suite_sizes: dict[str, int] | msgspec.UnsetType = msgspec.UNSET
    """By suite, the cases that a run with these options and no filter would judge."""
    strength: Strength | None = None
    level: Grade = Grade.EXACT
    """Where `levels` names no other. For a case's level, see `level_of`."""
    levels: dict[str, Grade] = {}
    """By "SUITE/GROUP", by group or by suite. The first of those that is there holds."""
    precision: Precision = "double"
    labels_checked: bool = True
    shard: tuple[int, int] | None = None
    stopped: str = ""
    """Why cases, or the whole run, were not run."""
    notes: list[str] = []
    stages: list[Departure] = []
    """The stage with most cases comes first, and within it the group with most."""
    diagnoses: list[Diagnosis] = []
    """The mistake behind most answers comes first."""
    diagnosis_cut_short: bool = False
    """Its budget of work ran out, so a known mistake may have gone untried."""
    findings: list[str] = []
    """The diagnosis in sentences, with the pattern of whatever no known mistake explains."""
    not_run: list[NotRun] = []
    excluded: list[Excluded] = []
    cases: list[CaseResult]

    @property
    def expected_version(self) -> str:
        """For a port that was held to an older scikit-learn's answers, that version."""
        given = dict(pairwise(self.options)) if self.kind == "port" else {}
        return given.get("--sklearn", "")

    @property
    def excluded_cases(self) -> list[NotRun]:
        return [case for one in self.excluded for case in one.cases]

    def level_of(self, case: CaseResult | NotRun) -> Grade:
        if not self.levels:
            return self.level
        return Levels(self.level, self.levels).of(case.suite, case.group)

    def failures(self) -> list[CaseResult]:
        return [case for case in self.cases if not case.passes(self.level_of(case))]

    def unexpected(self) -> list[CaseResult]:
        return [case for case in self.failures() if not case.known]


class Effect(StrEnum):
    """What a change does to an answer."""

    LAST_BITS = "last bits"
    ORDER = "order of rows, pairs or labels"
    TIES = "ties broken another way"
    LEGAL = "another legal answer, which passes"
    ANSWER = "another answer"
    REFUSED = "now refused"
    FAILS = "now fails"
    ACCEPTED = "now answered, was refused"
    SUPPORTED = "now answered, was missing or failed"

    @property
    def family(self) -> "Effect":
        """One change in rounding or tie-breaking shows as all of the first three."""
        return Effect.TIES if self in (Effect.LAST_BITS, Effect.ORDER) else self


class Witness(msgspec.Struct, frozen=True):
    """A case with its answers either side of a change. A very large one lacks its lists."""

    id: str
    size: int
    request: Request
    before: Answer
    after: Answer


class Change(msgspec.Struct, frozen=True, kw_only=True):
    """Cases of one sort that two neighbouring scikit-learn versions answer differently."""

    before: Build
    after: Build
    options: list[str]
    """What `matrix` needs to run these two."""
    suite: str
    group: str
    metric: str
    tolerated: bool
    """Only last bits that the fixtures leave open, so that both answers pass."""
    cause: list[str]
    """The packages whose upgrade changes the answer. Empty if that could not be determined."""
    effects: Annotated[dict[Effect, int], msgspec.Meta(min_length=1)]
    """The number of cases with each effect, all of one family."""
    witness: Witness

    @property
    def cases(self) -> int:
        return sum(self.effects.values())


class Matrix(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    runs: list[Run]
    changes: list[Change] = []


def this_platform() -> str:
    return f"{platform.system()} {platform.machine()}"
