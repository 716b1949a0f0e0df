"""The grid: for each run, suite and linkage, how many cases fail each of the four checks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from conformance.operations import OPERATIONS, SUITES
from conformance.protocol.verdicts import Checks, Grade
from conformance.protocol.versions import version_order
from conformance.results.entry import Entry, Outcome
from conformance.results.history import History
from conformance.results.model import CaseResult, NotRun, Run
from conformance.results.reading import Results

TREE_CHECKS = ("children", "distances", "labels", "ari")
VALUE_CHECKS = ("value",)
LINKAGES = [group for operation in OPERATIONS.values() for group in operation.groups]
KINDS = ("reference", "sklearn", "port")

Tone = Literal["same", "accepted", "fails", "absent"]


class Column(NamedTuple):
    suite: str
    linkage: str
    """Empty for all that is not a tree."""

    @property
    def checks(self) -> tuple[str, ...]:
        return TREE_CHECKS if self.linkage else VALUE_CHECKS


@dataclass
class Tally:
    grades: Counter[Grade] = field(default_factory=Counter)
    tolerated: int = 0
    """Graded `close` where last bits are an accident, which is a match."""
    differing: int = 0
    failing: int = 0
    """Those differing cases that neither the level, the fixtures nor the build excuses."""
    undecided: int = 0
    """Those differing cases that would fail, had their legality been decided against them."""
    uncompared: int = 0
    """Those differing cases with no answer on one side, such as a refusal or a crash."""
    checks: Counter[str] = field(default_factory=Counter)
    """By check, the differing cases that do not pass it."""
    not_run: int = 0

    @property
    def judged(self) -> int:
        return self.grades.total()

    @property
    def same(self) -> int:
        return self.judged - self.differing

    @property
    def shares(self) -> dict[str, int]:
        """The cases that match, then by grade those that do not."""
        shares = {str(grade): self.grades[grade] for grade in Grade if grade != Grade.EXACT}
        shares[Grade.CLOSE] -= self.tolerated
        return {name: count for name, count in ({"match": self.same} | shares).items() if count}

    @property
    def tone(self) -> Tone:
        if not self.judged:
            return "absent"
        if self.failing or self.undecided:
            return "fails"
        return "accepted" if self.differing else "same"

    def add(self, case: CaseResult, level: Grade) -> None:
        self.grades[case.grade] += 1
        if not case.passes(Grade.EXACT):
            self.differing += 1
            if not (case.known or case.passes(level)):
                self.undecided += case.grade == Grade.UNDECIDED
                self.failing += case.grade != Grade.UNDECIDED
            self.uncompared += case.checks == Checks()
            self.checks.update(_failed_checks(case))
        elif case.grade == Grade.CLOSE:
            self.tolerated += 1


@dataclass(frozen=True, eq=False)
class Row:
    history: History
    label: str
    cells: dict[Column, Tally]
    total: Tally

    @property
    def entry(self) -> Entry:
        return self.history.current

    @property
    def run(self) -> Run:
        return self.entry.run

    @property
    def passes(self) -> bool:
        """On all that was selected, which may be part of a suite."""
        return self.entry.outcome in (Outcome.CONFORMS, Outcome.PARTIAL)

    @property
    def conforms(self) -> bool:
        return self.entry.outcome == Outcome.CONFORMS

    def checked(self, check: str) -> bool:
        return self.run.labels_checked or check not in ("labels", "ari")


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    rows: list[Row]

    @property
    def suites(self) -> list[str]:
        return list(dict.fromkeys(column.suite for column in self.columns))

    def of_kind(self, kind: str) -> list[Row]:
        return [row for row in self.rows if row.run.kind == kind]


def build_grid(results: Results) -> Grid:
    platforms = Counter(entry.run.platform for entry in results.current)
    usual = platforms.most_common(1)[0][0]

    def order(history: History) -> tuple[int, bool, list[int]]:
        run = history.current.run
        version = (run.build.sklearn if run.build else run.target) if run.kind == "sklearn" else ""
        return KINDS.index(run.kind), run.platform != usual, version_order(version) or [10**9]

    rows = [_row(history, usual) for history in sorted(results.histories, key=order)]
    columns = dict.fromkeys(column for row in rows for column in row.cells)
    return Grid(
        sorted(columns, key=lambda c: (_place(c.suite, list(SUITES)), _place(c.linkage, LINKAGES))),
        rows,
    )


def column_of(case: CaseResult | NotRun) -> Column:
    return Column(case.suite, case.group if case.group in LINKAGES else "")


def tally(entry: Entry) -> Tally:
    total = Tally(not_run=len(entry.run.not_run))
    for part, case in entry.judged():
        total.add(case, part.level_of(case))
    return total


def _row(history: History, usual_platform: str) -> Row:
    run = history.current.run
    cells: defaultdict[Column, Tally] = defaultdict(Tally)
    for part, case in history.current.judged():
        cells[column_of(case)].add(case, part.level_of(case))
    for skipped in run.not_run:
        cells[column_of(skipped)].not_run += 1
    label = f"{run.name} as {run.expected_version}" if run.expected_version else run.name
    if run.platform != usual_platform:
        label = f"{f'scikit-learn {run.build.sklearn}' if run.build else label} on {run.platform}"
    return Row(history, label, dict(cells), tally(history.current))


def _failed_checks(case: CaseResult) -> list[str]:
    """A case with no answer to compare passes no check."""
    checks = case.checks
    if checks == Checks():
        return [*TREE_CHECKS, *VALUE_CHECKS]
    if checks.children is None:
        return list(VALUE_CHECKS)
    passed = (
        checks.children,
        checks.ulps == 0 or (case.approximate and case.grade.at_least(Grade.EQUIVALENT)),
        checks.labels is not False,
        checks.ari in (None, 1),
    )
    return [name for name, ok in zip(TREE_CHECKS, passed, strict=True) if not ok]


def _place(name: str, known: Sequence[str]) -> tuple[int, str]:
    return known.index(name) if name in known else len(known), name
