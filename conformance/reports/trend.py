"""Several runs of one adapter: how it fared, and where each regression began."""

from dataclasses import dataclass

from conformance.protocol.verdicts import Grade
from conformance.reports.grid import Tally, tally
from conformance.results.diff import Movement, compare
from conformance.results.model import CaseResult
from conformance.results.reading import Entry


@dataclass(frozen=True)
class Point:
    entry: Entry
    total: Tally
    worse: list[CaseResult]
    """Than when they were last run, smallest first."""
    lasting: int
    """How many of those no later run has mended."""
    better: int
    notes: list[str]

    @property
    def title(self) -> str:
        first, *rest = self.entry.files
        return f"{first} and {len(rest)} more" if rest else first


def trend_of(history: list[Entry]) -> list[Point]:
    points = []
    latest = {case.id: case for entry in history for case in entry.run.cases}
    seen: dict[str, CaseResult] = {}
    for number, entry in enumerate(history):
        # Against every case's last result, so that a partial run in between hides no regression.
        earlier = history[max(number - 1, 0)]
        comparison = compare(earlier.with_cases(list(seen.values())), entry)
        worse = comparison.moved[Movement.WORSE]
        lasting = sum(
            not (now.passes(Grade.EXACT) or now.grade.at_least(moved.old.grade))
            for moved in worse
            if moved.old and (now := latest[moved.case.id])
        )
        points.append(
            Point(
                entry=entry,
                total=tally(entry.run.cases, entry.run.level),
                worse=[moved.case for moved in worse],
                lasting=lasting,
                better=len(comparison.moved[Movement.BETTER]),
                notes=comparison.notes if number else [],
            )
        )
        seen |= {case.id: case for case in entry.run.cases}
    return points
