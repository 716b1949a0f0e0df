"""Several runs of one adapter: how it fared, and where each regression began."""

from dataclasses import dataclass

from conformance.protocol.verdicts import Grade
from conformance.reports.tally import Tally, tally
from conformance.results.diff import caveats
from conformance.results.entry import Entry
from conformance.results.history import History
from conformance.results.model import CaseResult
from conformance.results.movement import Movement, movement_from


@dataclass(frozen=True)
class Point:
    entry: Entry
    total: Tally
    worse: list[CaseResult]
    """Than when they were last run, those that no later run has mended first, and then the smallest."""
    lasting: int
    """How many of those no later run has mended."""
    better: int
    notes: list[str]

    @property
    def title(self) -> str:
        first, *rest = self.entry.files
        return f"{first} and {len(rest)} more" if rest else first


def trend_of(history: History) -> list[Point]:
    points, entries = [], history.entries
    latest = {case.key: case for entry in entries for case in entry.run.cases}
    # Every case's last grade, so that a partial run in between hides no regression.
    seen: dict[tuple[str, str], Grade] = {}
    for number, entry in enumerate(entries):
        worse, lasting, better = [], set(), 0
        for run, case in entry.judged():
            was = seen.get(case.key, case.grade)
            movement = movement_from(was, case, run.level_of(case))
            better += movement == Movement.BETTER
            if movement == Movement.WORSE:
                worse.append(case)
                if movement_from(was, latest[case.key], run.level_of(case)) == Movement.WORSE:
                    lasting.add(case.key)
            seen[case.key] = case.effective_grade
        worse.sort(key=lambda case: (case.key not in lasting, case.size))
        notes = list(caveats(entries[number - 1], entry)) if number else []
        points.append(Point(entry, tally(entry), worse, len(lasting), better, notes))
    return points
