"""A report as Markdown."""

from collections.abc import Iterator

from conformance.reports.findings import (
    Step,
    fixture_hashes,
    headlines,
    mixed_fixtures,
    mostly_unexplained,
    steps_of,
    verdict_line,
)
from conformance.reports.grid import Grid, Row, Tally
from conformance.reports.markup import escaped, table
from conformance.reports.trend import trend_of
from conformance.results.reading import Results
from conformance.text import counted

SHOWN = 3


def report_markdown(results: Results, grid: Grid) -> str:
    blocks = ["# Compatibility report", escaped(" ".join(headlines(grid)))]
    if mixed := mixed_fixtures(grid):
        blocks.append(escaped(f"These runs used different fixtures for: {', '.join(mixed)}."))
    blocks += [
        "Cases that differ from the golden answers:",
        table(
            [
                ["", *(" ".join(column).strip() for column in grid.columns)],
                *(
                    [row.label, *(_cell(row, row.cells.get(c, Tally())) for c in grid.columns)]
                    for row in grid.rows
                ),
            ]
        ),
    ]
    if steps := steps_of(results.changes):
        header = ["from", "to", "suite", "where", "effect", "cases", "cause", "smallest witness"]
        blocks += ["## Changes between versions", table([header, *map(_step, steps)])]
    blocks += ["## Runs", "\n".join(line for row in grid.rows for line in _run(row))]
    hashes = [[suite, ", ".join(found)] for suite, found in fixture_hashes(grid).items()]
    blocks += ["## Fixtures", table([["suite", "SHA-256"], *hashes])]
    return "\n\n".join(blocks) + "\n"


def _cell(row: Row, cell: Tally) -> str:
    if not cell.judged:
        return "not run"
    partial = cell.not_run or row.entry.missing_shards
    return f"{cell.differing:,}{' (partly run)' if partial else ''}"


def _step(step: Step) -> list[str]:
    change = step.first
    effect = step.effects + ", within tolerance" * change.tolerated
    versions = [change.before.sklearn, change.after.sklearn]
    return [
        *versions,
        change.suite,
        step.scope,
        effect,
        f"{step.cases:,}",
        step.cause,
        change.witness.id,
    ]


def _run(row: Row) -> Iterator[str]:
    run = row.run
    yield f"- **{escaped(row.label)}** ({escaped(run.platform)}): {escaped(verdict_line(row))}"
    regressions = [
        f"{counted(len(point.worse), 'case')} got worse in {point.title}"
        for point in (trend_of(row.history) if len(row.history.entries) > 1 else [])
        if point.worse
    ]
    mistakes = [f"{d.name}: {d.cause} {d.fix}" for d in run.diagnoses] or run.findings
    unexplained = "most differences are unexplained" * (
        bool(run.diagnoses) and mostly_unexplained(row)
    )
    lines = [run.stopped, unexplained, *mistakes[:SHOWN], *regressions]
    yield from (f"  - {escaped(line)}" for line in lines if line)
