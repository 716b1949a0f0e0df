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
from conformance.reports.grid import Grid, Row, families_of, title_of
from conformance.reports.levels import summary_of
from conformance.reports.markup import escaped, table
from conformance.results.reading import Results
from conformance.text import counted

SHOWN = 3
LEGEND = "The best level that every answer to good input meets. Bad input must be refused."


def report_markdown(results: Results, grid: Grid) -> str:
    blocks = ["# Compatibility report", escaped(" ".join(headlines(grid)))]
    if mixed := mixed_fixtures(grid):
        blocks.append(escaped(f"These runs used different fixtures for: {', '.join(mixed)}."))
    if ports := grid.of_kind("port"):
        lines = [[r.label, title_of(f), *_cells(r, f)] for r in ports for f in r.families]
        blocks += [
            "## Ports",
            LEGEND,
            table([["port", "family", "good input", "bad input"], *lines]),
        ]
    if builds := grid.of_kind("reference", "sklearn"):
        families = families_of(builds)
        lines = [[row.label, *(_cell(row, family) for family in families)] for row in builds]
        blocks += ["## Versions", LEGEND, table([["", *map(title_of, families)], *lines])]
    if steps := steps_of(results.changes):
        header = ["from", "to", "suite", "where", "effect", "cases", "cause", "smallest witness"]
        blocks += ["## Changes between versions", table([header, *map(_step, steps)])]
    blocks += ["## Runs", "\n".join(line for row in grid.rows for line in _run(row))]
    hashes = [[suite, ", ".join(found)] for suite, found in fixture_hashes(grid).items()]
    blocks += ["## Fixtures", table([["suite", "SHA-256"], *hashes])]
    return "\n\n".join(blocks) + "\n"


def _cells(row: Row, family: str) -> list[str]:
    good, bad, limits = summary_of(row, family)
    return [good.text + f" ({', '.join(limits)})" * bool(limits), bad.text]


def _cell(row: Row, family: str) -> str:
    good, bad = _cells(row, family)
    return good + f"; bad input: {bad}" * bool(row.tally(family=family, bad_input=True).differing)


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
    mended = [
        f"{counted(len(point.worse), 'case')} got worse in {point.title}, all since mended"
        for point in row.trend
        if point.worse and not point.lasting
    ]
    mistakes = [f"{d.name}: {d.cause} {d.fix}" for d in run.diagnoses] or run.findings
    unexplained = "most differences are unexplained" * (
        bool(run.diagnoses) and mostly_unexplained(row)
    )
    excluded = [f"{counted(len(e.cases), 'case')} excluded: {e.reason}" for e in run.excluded]
    lines = [run.stopped, *excluded, unexplained, *mistakes[:SHOWN], *mended]
    yield from (f"  - {escaped(line)}" for line in lines if line)
