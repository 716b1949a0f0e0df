"""What every rendering of a report says: the verdict, who answers alike, and what changed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from conformance.protocol.case import Build
from conformance.protocol.verdicts import Grade
from conformance.protocol.versions import version_order
from conformance.reports.grid import Grid, Row
from conformance.reports.summary import ONE_CASE_OUT
from conformance.reports.tally import family_name
from conformance.results.model import Change, Effect
from conformance.text import command_line, counted

PACKAGES = {"scikit-learn": "sklearn", "scipy": "scipy", "numpy": "numpy"}
UNDETERMINED = "not determined"


@dataclass(frozen=True)
class Step:
    """The changes of one sort that one upgrade makes in one suite."""

    changes: list[Change]
    """Smallest witness first."""

    @property
    def first(self) -> Change:
        return self.changes[0]

    @property
    def cases(self) -> int:
        return sum(change.cases for change in self.changes)

    @property
    def family(self) -> str:
        return family_name(self.first.suite, self.first.group)

    @property
    def cause(self) -> str:
        fields = [(name, PACKAGES.get(name, "sklearn")) for name in self.first.cause]
        named = [f"{name} {getattr(self.first.after, field)}" for name, field in fields]
        return " and ".join(named) or UNDETERMINED

    @property
    def scope(self) -> str:
        groups = ", ".join(sorted({change.group for change in self.changes}))
        metrics = sorted({change.metric for change in self.changes} - {""})
        shown = ", ".join(metrics) if len(metrics) <= 3 else counted(len(metrics), "metric")
        return f"{groups} ({shown})" if metrics else groups

    @property
    def effects(self) -> str:
        total: Counter[Effect] = Counter()
        for change in self.changes:
            total.update(change.effects)
        return "; ".join(effect for effect, _ in total.most_common())


def steps_of(changes: Sequence[Change]) -> list[Step]:
    """Oldest first, and those that alter a grade before the tolerated ones."""
    steps: defaultdict[object, list[Change]] = defaultdict(list)
    for change in sorted(changes, key=lambda change: change.witness.size):
        builds = (_named(change.before), _named(change.after))
        family = next(iter(change.effects)).family
        steps[builds, change.suite, change.tolerated, tuple(change.cause), family].append(change)
    return sorted(
        map(Step, steps.values()),
        key=lambda s: (s.first.tolerated, version_order(s.first.after.sklearn), -s.cases),
    )


def upgrades_of(steps: Sequence[Step]) -> dict[tuple[str, str], list[Step]]:
    """By the versions before and after, the newest first."""
    upgrades: dict[tuple[str, str], list[Step]] = {}
    for step in sorted(steps, key=lambda s: version_order(s.first.after.sklearn), reverse=True):
        upgrades.setdefault((step.first.before.sklearn, step.first.after.sklearn), []).append(step)
    return upgrades


def witness_command(change: Change) -> str:
    words = ["lodestar-ref", "matrix", "--id", change.witness.id, "--suite", change.suite]
    return command_line([*words, *change.options, *ONE_CASE_OUT])


def headlines(grid: Grid) -> list[str]:
    """Which ports conform, what regressed, and how scikit-learn and the reference fared."""
    lines = [*port_headlines(grid), *(line for _, line in regressions(grid))]
    return lines + build_headlines(grid)


def port_headlines(grid: Grid) -> list[str]:
    ports = grid.of_kind("port")
    if len(ports) < 2:
        return [f"{row.label}: {row.entry.outcome}. {verdict_line(row)}." for row in ports]

    def named(rows: list[Row]) -> str:
        return "; ".join(f"{row.label} ({scope_of(row)})" for row in rows)

    whole = [row for row in ports if row.conforms]
    lines = [
        f"{len(whole)} of {len(ports)} ports conform{'s' * (len(whole) == 1)}: {named(whole)}."
    ]
    if not whole:
        lines = [f"None of the {len(ports)} ports conforms on the suites that it was run on."]
    if partial := [row for row in ports if row.passes and not row.conforms]:
        lines.append(f"Passing the part that was run: {named(partial)}.")
    return lines


def build_headlines(grid: Grid) -> list[str]:
    lines = []
    if builds := grid.of_kind("sklearn"):
        states = Counter(map(_state, builds))
        parts = ", ".join(f"{count} {state}" for state, count in sorted(states.items()))
        lines.append(f"{counted(len(builds), 'scikit-learn build')}: {parts}.")
        lines += _covered(builds)
    for row in grid.of_kind("reference")[:1]:
        lines.append(f"The reference: {verdict_line(row, brief=True)}.")
    return lines


def regressions(grid: Grid) -> list[tuple[Row, str]]:
    """Those that no later run has mended."""
    return [
        (row, f"{row.label} has regressed: {counted(p.lasting, 'case')} got worse in {p.title}.")
        for row in grid.rows
        for p in row.trend
        if p.lasting
    ]


def scope_of(row: Row) -> str:
    """What a verdict rests on, as in "exact on core, metrics"."""
    unlabelled = ", labels not checked" * (not row.run.labels_checked)
    return f"{row.entry.levels} on {row.entry.coverage.brief}{unlabelled}"


def verdict_line(row: Row, *, brief: bool = False) -> str:
    total, run = row.total, row.run
    if not total.judged:
        return "not run" + f", {total.excluded:,} excluded" * bool(total.excluded)
    known = Counter(case.known for part in row.entry.parts for case in part.failures())
    levels = " or ".join(dict.fromkeys(part.level_of(c) for part, c in row.entry.judged()))
    parts = [f"{total.same:,} of {counted(total.judged + total.not_run, 'case')} match"]
    for count, noun, more in (
        (total.differing - known.total(), "difference", f" within the level {levels}"),
        (known["recorded"], "recorded difference", ""),
        (known["fused"], "difference", " from fused arithmetic"),
        (total.failing, "unexpected difference" if run.kind == "sklearn" else "failure", ""),
        (total.undecided, "case", " undecided"),
        (total.not_run, "case", " not run"),
    ):
        if count:
            parts.append(counted(count, noun) + more)
    if row.entry.missing_shards:
        parts.append(f"{counted(row.entry.missing_shards, 'shard')} missing")
    if not run.labels_checked:
        parts.append("labels not checked")
    return (
        f"{', '.join(parts)} (covers {row.entry.coverage.brief if brief else row.entry.coverage})"
    )


def not_run(grid: Grid) -> dict[str, list[str]]:
    """By reason, the runs that never started or stopped short."""
    labels: dict[str, list[str]] = {}
    for row in grid.rows:
        if row.run.stopped:
            labels.setdefault(row.run.stopped, []).append(row.label)
    return labels


def mostly_unexplained(row: Row) -> bool:
    at_most = sum(diagnosis.cases for diagnosis in row.run.diagnoses)
    return 2 * at_most < row.total.differing - row.total.grades[Grade.UNSUPPORTED]


def answering_alike(grid: Grid, suite: str) -> list[tuple[str, list[Row]]]:
    """Stretches of builds with the same answers. Those with one letter agree; none means not run."""
    letters: dict[object, str] = {}

    def letter(row: Row) -> str:
        cases = [case for case in row.run.cases if case.suite == suite]
        if not cases or not row.entry.complete:
            return ""
        answers = frozenset((c.id, "" if c.passes(Grade.EXACT) else c.fingerprint) for c in cases)
        number = len(letters)
        return letters.setdefault(answers, chr(ord("A") + number % 26) + "'" * (number // 26))

    return [(key, list(rows)) for key, rows in groupby(grid.of_kind("sklearn"), letter)]


def across_platforms(grid: Grid) -> list[list[Row]]:
    """For each version or port that ran on several platforms, its rows."""
    alike: defaultdict[str, list[Row]] = defaultdict(list)
    for row in grid.rows:
        if row.total.judged:
            alike[row.run.build.sklearn if row.run.build else row.run.name].append(row)
    return [rows for rows in alike.values() if len({row.run.platform for row in rows}) > 1]


def fixture_hashes(grid: Grid) -> dict[str, list[str]]:
    """By suite, each hash that some run had."""
    hashes: dict[str, list[str]] = {}
    runs = [part for row in grid.rows for part in row.entry.parts]
    for suite, digest in dict.fromkeys(item for run in runs for item in run.fixtures.items()):
        hashes.setdefault(suite, []).append(digest)
    return hashes


def mixed_fixtures(grid: Grid) -> list[str]:
    return [suite for suite, hashes in fixture_hashes(grid).items() if len(hashes) > 1]


def _covered(rows: Sequence[Row]) -> list[str]:
    covered = {str(r.entry.coverage): r.entry.coverage.brief for r in rows if r.total.judged}
    if len(covered) > 1:
        return ["They were not all run on the same cases."]
    return [f"That covers {text}." for text in covered.values()]


def _state(row: Row) -> str:
    if row.total.failing:
        return "with unexpected differences"
    if row.total.undecided:
        return "with undecided cases"
    if not row.entry.complete:
        return "not run to the end" if row.total.judged else "not run"
    return "differing only in known ways" if row.total.differing else "matching every case"


def _named(build: Build) -> tuple[str, ...]:
    return build.sklearn, build.scipy, build.numpy, build.platform
