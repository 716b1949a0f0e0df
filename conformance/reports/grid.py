"""The grid: a row for each port and version, with its cases counted by family, suite and group."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from conformance.operations import FAMILIES, SUITES
from conformance.protocol.operation import Check
from conformance.protocol.versions import version_order
from conformance.reports.tally import OPERATION_OF_GROUP, Bucket, Tally, bucket_of, summed
from conformance.reports.trend import Point, trend_of
from conformance.results.entry import Entry, Outcome
from conformance.results.history import History
from conformance.results.model import Run
from conformance.results.reading import Results

KINDS = ("port", "reference", "sklearn")
TITLES = {family.name: family.title for family in FAMILIES}


@dataclass(frozen=True, eq=False)
class Row:
    history: History
    label: str
    """No other row has it, so links name the row by it."""
    buckets: dict[Bucket, Tally]

    @property
    def entry(self) -> Entry:
        return self.history.current

    @property
    def run(self) -> Run:
        return self.entry.run

    @cached_property
    def total(self) -> Tally:
        return summed(self.buckets.values())

    @cached_property
    def trend(self) -> list[Point]:
        """Empty unless it ran more than once."""
        return trend_of(self.history) if len(self.history.entries) > 1 else []

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(bucket.family for bucket in self.buckets))

    @property
    def passes(self) -> bool:
        """On all that was selected, which may be part of a suite."""
        return self.entry.outcome in (Outcome.CONFORMS, Outcome.PARTIAL)

    @property
    def conforms(self) -> bool:
        return self.entry.outcome == Outcome.CONFORMS

    def checked(self, check: Check) -> bool:
        return self.run.labels_checked or not check.of_labels

    def within(self, **wanted: str | bool) -> dict[Bucket, Tally]:
        """The buckets that have these fields."""
        return {
            bucket: counts
            for bucket, counts in self.buckets.items()
            if all(getattr(bucket, name) == value for name, value in wanted.items())
        }

    def tally(self, **wanted: str | bool) -> Tally:
        return summed(self.within(**wanted).values())


@dataclass(frozen=True)
class Grid:
    rows: list[Row]

    @cached_property
    def buckets(self) -> list[Bucket]:
        return _in_order({bucket for row in self.rows for bucket in row.buckets})

    @property
    def suites(self) -> list[str]:
        return list(dict.fromkeys(bucket.suite for bucket in self.buckets))

    def of_kind(self, *kinds: str) -> list[Row]:
        return [row for row in self.rows if row.run.kind in kinds]


def build_grid(results: Results) -> Grid:
    platforms = Counter(entry.run.platform for entry in results.current)
    usual = platforms.most_common(1)[0][0]

    def order(history: History) -> tuple[int, bool, list[int]]:
        run = history.current.run
        version = (run.build.sklearn if run.build else run.target) if run.kind == "sklearn" else ""
        return KINDS.index(run.kind), run.platform != usual, version_order(version) or [10**9]

    rows, taken = [], Counter[str]()
    for history in sorted(results.histories, key=order):
        label = _label(history.current.run, usual)
        taken[label] += 1
        label += f" ({taken[label]})" * (taken[label] > 1)
        rows.append(Row(history, label, _counted(history.current)))
    return Grid(rows)


def families_of(rows: Iterable[Row]) -> list[str]:
    names = {name for row in rows for name in row.families}
    return sorted(names, key=lambda name: place(name, list(TITLES)))


def title_of(family: str) -> str:
    return TITLES.get(family, family.capitalize())


def place(name: str, known: Sequence[str]) -> tuple[int, str]:
    return known.index(name) if name in known else len(known), name


def _counted(entry: Entry) -> dict[Bucket, Tally]:
    buckets: defaultdict[Bucket, Tally] = defaultdict(Tally)
    for part, case in entry.judged():
        buckets[bucket_of(case)].add(case, part.level_of(case))
    for skipped in entry.run.not_run:
        buckets[bucket_of(skipped)].not_run += 1
    for left_out in entry.run.excluded_cases:
        buckets[bucket_of(left_out)].excluded += 1
    return {bucket: buckets[bucket] for bucket in _in_order(buckets)}


def _in_order(buckets: Iterable[Bucket]) -> list[Bucket]:
    suites, groups = list(SUITES), list(OPERATION_OF_GROUP)
    return sorted(buckets, key=lambda b: (place(b.suite, suites), place(b.group, groups), b))


def _label(run: Run, usual_platform: str) -> str:
    label = f"{run.name} as {run.expected_version}" if run.expected_version else run.name
    if run.platform == usual_platform:
        return label
    return f"{f'scikit-learn {run.build.sklearn}' if run.build else label} on {run.platform}"
