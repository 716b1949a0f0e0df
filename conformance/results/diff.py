"""What moved between two runs."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from conformance.protocol.verdicts import Grade
from conformance.results.model import CaseResult, Run
from conformance.results.reading import Entry, Results, subject
from conformance.text import counted


class Movement(StrEnum):
    WORSE = "got worse"
    NOT_RUN = "no longer run"
    """Still selected, but the run stopped short or lacks a shard."""
    BETTER = "got better"
    CHANGED = "changed answer, same grade"
    APPEARED = "appeared"
    VANISHED = "vanished"


class Moved(NamedTuple):
    old: CaseResult | None
    new: CaseResult | None
    case: CaseResult
    """The newer of the two."""


@dataclass(frozen=True)
class Comparison:
    old: Run
    new: Run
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
        return 0 if any(comparison.compared for comparison in self.comparisons) else 2


def diff(old: Results, new: Results) -> Diff:
    """Runs pair up by adapter and platform, then by adapter, and a last one on each side anyway."""
    olds, news, comparisons = old.newest, new.newest, []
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
    before, after = ({case.id: case for case in entry.run.cases} for entry in (old, new))
    skipped = {case.id for case in new.run.not_run}
    cut_short = not new.run.cases or (new.missing_shards > 0 and new.shards != old.shards)
    # An answer without its labels has another digest.
    comparable = old.run.labels_checked == new.run.labels_checked
    moved: dict[Movement, list[Moved]] = {movement: [] for movement in Movement}
    for case in sorted((before | after).values(), key=lambda case: case.size):
        was, now = before.get(case.id), after.get(case.id)
        if was is None:
            movement = Movement.APPEARED
        elif now is None:
            movement = Movement.NOT_RUN if cut_short or case.id in skipped else Movement.VANISHED
        elif _standing(was) != _standing(now):
            movement = Movement.BETTER if now.grade.at_least(was.grade) else Movement.WORSE
        elif comparable and was.fingerprint != now.fingerprint:
            movement = Movement.CHANGED
        else:
            continue
        moved[movement].append(Moved(was, now, case))
    compared = len(before.keys() & after.keys())
    return Comparison(old.run, new.run, moved, compared, list(_caveats(old, new)))


def _standing(case: CaseResult) -> Grade:
    """Where last bits are an accident, `close` is no worse than `exact`."""
    return Grade.EXACT if case.passes(Grade.EXACT) else case.grade


def _caveats(before: Entry, after: Entry) -> Iterator[str]:
    old, new = before.run, after.run
    if suites := [s for s, digest in old.fixtures.items() if new.fixtures.get(s, digest) != digest]:
        yield (
            f"the two runs used different fixtures ({', '.join(suites)}), "
            "so a case may have moved because it changed"
        )
    if old.platform != new.platform:
        yield f"the platform went from {old.platform} to {new.platform}"
    if old.options != new.options:
        was, now = (" ".join(run.options) or "none" for run in (old, new))
        yield f"the options went from {was} to {now}"
    for side, entry in (("old", before), ("new", after)):
        if entry.missing_shards:
            yield f"the {side} run lacks {counted(entry.missing_shards, 'shard')}"
        if entry.run.stopped:
            yield f"the {side} run is incomplete: {entry.run.stopped}"
