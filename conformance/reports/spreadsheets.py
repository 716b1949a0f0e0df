"""A report as CSV, in which no text can act as a formula."""

from collections.abc import Iterable, Sequence

import pandas as pd

from conformance.protocol.verdicts import Checks, Grade
from conformance.reports.grid import TREE_CHECKS, VALUE_CHECKS, Grid, Tally
from conformance.text import inert_cell

CHECKS = (*TREE_CHECKS, *VALUE_CHECKS)
GRADES = [grade for grade in Grade if grade != Grade.UNDECIDED]
RUN = ("run", "kind", "platform")


def grid_csv(grid: Grid) -> str:
    """A line for each cell of the grid. A check that was not made is empty."""
    header = [*RUN, "suite", "linkage", "judged", *GRADES, "differing", "failing", "not_run"]
    header += ["missing_shards", *(f"{check}_differing" for check in CHECKS), Grade.UNDECIDED]
    lines = []
    for row in grid.rows:
        for column in grid.columns:
            cell = row.cells.get(column, Tally())
            made = [check for check in column.checks if cell.judged and row.checked(check)]
            lines.append(
                [
                    *(row.run.name, row.run.kind, row.run.platform, *column, cell.judged),
                    *(cell.grades[grade] for grade in GRADES),
                    *(cell.differing, cell.failing, cell.not_run, row.entry.missing_shards),
                    *(cell.checks[check] if check in made else None for check in CHECKS),
                    cell.grades[Grade.UNDECIDED],
                ]
            )
    return _csv(header, lines)


def differences_csv(grid: Grid) -> str:
    """A line for each case that does not match its golden answer."""
    fields = ("suite", "group", "id", "size", "grade", "known", "reason")
    lines = (
        [
            *(row.run.name, row.run.kind, row.run.platform),
            *(getattr(case, name) for name in fields),
            *(getattr(case.checks, name) for name in Checks.__struct_fields__),
        ]
        for row in grid.rows
        for case in row.run.cases
        if not case.passes(Grade.EXACT)
    )
    return _csv([*RUN, *fields, *Checks.__struct_fields__], lines)


def _csv(header: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    cells = [[inert_cell(v) if isinstance(v, str) else v for v in line] for line in lines]
    frame = pd.DataFrame(cells, columns=list(header), dtype=object)
    return frame.to_csv(index=False, lineterminator="\n")
