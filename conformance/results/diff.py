"""What moved between two runs."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from conformance.cases.patterns import UNSUPPORTED
from conformance.protocol.verdicts import Grade
from conformance.results.entry import Entry
from conformance.results.model import CaseResult, Run
from conformance.results.movement import Movement, movement_from
from conformance.results.reading import Results, subject
from conformance.text import counted


class Moved(NamedTuple):
    old: CaseResult | None
    new: CaseResult | None
    case: CaseResult
    """The newer of the two."""


@dataclass(frozen=True)
class Comparison:
    old: Entry
    new: Entry
    moved: dict[Movement, list[Moved]]
    """Smallest case first."""
    compared: int
    notes: list[str]

    @property
    def regressions(self) -> list[Moved]:
        return self.moved[Movement.WORSE] + self.moved[Movement.NOT_RUN]


@dataclass(frozen=True)
class Diff:
    comparisons: list[Comparison]
    appeared: list[Run]
    vanished: list[Run]

    @property
    def exit_status(self) -> int:
        if any(comparison.regressions for comparison in self.comparisons):
            return 1
        return 0 if self.compared and not self.count(Movement.UNDECIDED) else 2

    @property
    def compared(self) -> int:
        return sum(comparison.compared for comparison in self.comparisons)

    def count(self, movement: Movement) -> int:
        """Of cases, those of a run that is on one side only included."""
        alone = {Movement.APPEARED: self.appeared, Movement.VANISHED: self.vanished}
        paired = sum(len(comparison.moved[movement]) for comparison in self.comparisons)
        return paired + sum(len(run.cases) for run in alone.get(movement, []))


def diff(old: Results, new: Results) -> Diff:
    """Runs pair up by adapter and platform, then by adapter, and a last one on each side anyway."""
    olds, news, comparisons = old.current, new.current, []
    keys: list[Callable[[Run], Hashable]] = [
        lambda run: (subject(run), run.platform),
        subject,
        lambda run: run.kind == "reference",
    ]
    for key in keys:
        for value in dict.fromkeys(key(entry.run) for entry in olds):
            before, after = ([e for e in side if key(e.run) == value] for side in (olds, news))
            if len(before) == len(after) == 1:
                comparisons.append(compare(before[0], after[0]))
                olds = [entry for entry in olds if entry is not before[0]]
                news = [entry for entry in news if entry is not after[0]]
    return Diff(comparisons, [entry.run for entry in news], [entry.run for entry in olds])


def compare(old: Entry, new: Entry) -> Comparison:
    before, after = ({case.key: case for case in entry.run.cases} for entry in (old, new))
    old_run, new_run = ({c.key: run for run, c in entry.judged()} for entry in (old, new))
    skipped = {case.key for case in new.run.not_run}
    excluded = {case.key: one for one in new.run.excluded for case in one.cases}
    cut_short = not new.run.cases or (new.missing_shards > 0 and new.shards != old.shards)
    moved: dict[Movement, list[Moved]] = {movement: [] for movement in Movement}
    for case in sorted((before | after).values(), key=lambda case: case.size):
        was, now = before.get(case.key), after.get(case.key)
        if was is None:
            movement = Movement.APPEARED
        elif now is None and case.key in excluded:
            # To stop answering a case is the port's doing, whatever it excludes.
            declined = excluded[case.key].patterns == [UNSUPPORTED]
            withdrawn = declined and was.grade != Grade.UNSUPPORTED
            movement = Movement.NOT_RUN if withdrawn else Movement.EXCLUDED
        elif now is None:
            movement = Movement.NOT_RUN if cut_short or case.key in skipped else Movement.VANISHED
        elif regraded := movement_from(was.effective_grade, now, new_run[case.key].level_of(now)):
            movement = regraded
        elif (
            was.fingerprint != now.fingerprint
            # An answer without its labels has another digest.
            and old_run[case.key].labels_checked == new_run[case.key].labels_checked
        ):
            movement = Movement.CHANGED
        else:
            continue
        moved[movement].append(Moved(was, now, case))
    compared = len(before.keys() & after.keys())
    return Comparison(old, new, moved, compared, list(caveats(old, new)))


def caveats(before: Entry, after: Entry) -> Iterator[str]:
    old, new = before.run, after.run
    if suites := [s for s, digest in old.fixtures.items() if new.fixtures.get(s, digest) != digest]:
        yield (
            f"the two runs used different fixtures ({', '.join(suites)}), "
            "so a case may have moved because it changed"
        )
    if old.platform != new.platform:
        yield f"the platform went from {old.platform} to {new.platform}"
    was, now = (
        " and ".join(sorted({" ".join(part.options) or "none" for part in entry.parts}))
        for entry in (before, after)
    )
    if was != now:
        yield f"the options went from {was} to {now}"
    for side, entry in (("old", before), ("new", after)):
        if entry.missing_shards:
            yield f"the {side} run lacks {counted(entry.missing_shards, 'shard')}"
        if entry.run.stopped:
            yield f"the {side} run is incomplete: {entry.run.stopped}"
