"""A matrix as plain text."""

from conformance.reports.findings import Step, not_run, steps_of, verdict_line
from conformance.reports.grid import Row, build_grid
from conformance.reports.summary import reproduce_command, smallest
from conformance.results.coverage import NAMED
from conformance.results.reading import Results
from conformance.text import counted, one_line, printable

SHOWN = 4
CONCLUSIONS = (
    "PASS: every difference from the golden answers is a known one",
    "FAIL: a run differs in a way that the fixtures do not record, or stopped short",
    "COULD NOT JUDGE: no scikit-learn ran, or a difference is undecided",
)


def matrix_summary(results: Results, status: int) -> str:
    grid = build_grid(results)
    rows = grid.rows
    width = max(len(row.label) for row in rows)
    brief = len(grid.suites) > NAMED
    sections = [[f"{row.label.ljust(width)}  {verdict_line(row, brief=brief)}" for row in rows]]
    steps = steps_of(results.changes)
    if graded := [_step(step) for step in steps if not step.first.tolerated]:
        sections.append(["Changes", *graded])
    if tolerated := sum(step.first.tolerated for step in steps):
        sections.append([f"The report also has {counted(tolerated, 'change')} within tolerance."])
    sections += [_unexpected(row) for row in rows if row.run.unexpected()]
    sections += [[", ".join(labels), f"  {reason}"] for reason, labels in not_run(grid).items()]
    sections += [
        [f"{row.label} has fused arithmetic in: {', '.join(row.run.build.fused)}"]
        for row in rows
        if row.run.build and row.run.build.fused
    ]
    missing = sum(not row.total.judged for row in rows)
    sections.append([CONCLUSIONS[status] + f"; {missing} not run" * (missing > 0 and status != 2)])
    return printable("\n\n".join("\n".join(lines) for lines in sections if lines))


def _step(step: Step) -> str:
    change = step.first
    return (
        f"  {change.before.sklearn} -> {change.after.sklearn}  {change.suite}: {step.scope}\n"
        f"    {counted(step.cases, 'case')}: {step.effects}; cause: {step.cause}"
    )


def _unexpected(row: Row) -> list[str]:
    lines = [f"Unexpected in {row.label}"]
    for case in smallest(row.run.unexpected(), SHOWN):
        lines.append(f"  {one_line(case.id)}: {case.grade}: {case.reason}")
        lines.append(f"    {reproduce_command(row.run, case.id)}")
    return lines
