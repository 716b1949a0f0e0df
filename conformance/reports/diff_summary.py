"""A diff as plain text."""

from collections.abc import Iterator

from conformance.reports.summary import reproduce_command
from conformance.results.diff import Comparison, Diff, Moved
from conformance.results.movement import Movement
from conformance.text import counted, one_line, printable

SHOWN = 5


def diff_summary(result: Diff, *, every: bool) -> str:
    sections = ["\n".join(_section(comparison, every)) for comparison in result.comparisons]
    for what, runs in (("appeared", result.appeared), ("vanished", result.vanished)):
        sections += [f"{one_line(run.name)} on {one_line(run.platform)}: {what}" for run in runs]
    regressions = sum(len(comparison.regressions) for comparison in result.comparisons)
    undecided = result.count(Movement.UNDECIDED)
    conclusion = (
        f"PASS: no regression in {counted(result.compared, 'case')}",
        f"FAIL: {counted(regressions, 'regression')}",
        f"COULD NOT JUDGE: {counted(undecided, 'case')} became undecided"
        if undecided
        else "COULD NOT JUDGE: the two have no case in common",
    )[result.exit_status]
    for movement in (Movement.EXCLUDED, Movement.APPEARED, Movement.VANISHED):
        if count := result.count(movement):
            conclusion += f"; {count:,} {movement}, not compared"
    return printable("\n".join([*sections, conclusion]))


def _section(comparison: Comparison, every: bool) -> Iterator[str]:
    old, new = comparison.old.run, comparison.new.run
    title = " -> ".join(dict.fromkeys([one_line(old.name), one_line(new.name)]))
    moved = {movement: cases for movement, cases in comparison.moved.items() if cases}
    yield title if moved else f"{title}: no change in {counted(comparison.compared, 'case')}"
    yield from (f"  note: {one_line(note, 500)}" for note in comparison.notes)
    for movement, cases in moved.items():
        yield f"  {movement}: {len(cases):,}"
        yield from (f"    {_line(case)}" for case in (cases if every else cases[:SHOWN]))
        if not every and len(cases) > SHOWN:
            yield f"    and {len(cases) - SHOWN:,} more (--all lists them)"
    if new.cases:
        yield f"  covers {one_line(str(comparison.new.coverage), 1000)}"
    if comparison.regressions:
        first = comparison.regressions[0].case
        run = next((run for run, case in comparison.new.judged() if case is first), new)
        yield f"  to reproduce: {reproduce_command(run, first.id)}"


def _line(moved: Moved) -> str:
    grades = " -> ".join(dict.fromkeys(side.grade for side in (moved.old, moved.new) if side))
    reason = f" ({one_line(moved.new.reason)})" if moved.new and moved.new.reason else ""
    return f"{one_line(moved.case.id)}: {grades}{reason}"
