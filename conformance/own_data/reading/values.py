"""From columns of text to doubles, under one decimal mark for the whole file."""

from collections.abc import Iterator

import numpy as np

from conformance.own_data.reading.cells import (
    NUMBER,
    OTHER_MARK,
    PLAIN_SPELLING,
    is_missing,
    is_name,
    is_number,
    quoted,
    unit_of,
)
from conformance.own_data.reading.columns import Column
from conformance.own_data.reading.header import mend_row
from conformance.own_data.reading.model import Row, UnreadableError
from lodestar_ref.common.arrays import Floats


def find_decimal(
    columns: list[Column], rows: list[Row], delimiter: str | None, notes: list[str]
) -> str:
    """The mark that more cells need. "1,234" needs neither, and is never read on a guess.

    A workbook has no delimiter, and its numbers have been written out with points.
    """
    points, commas = (set(_cells_with(mark, columns)) for mark in ".,")
    if not commas and (delimiter is None or any(_needs(".", cell) for cell in points)):
        return "."
    votes = {mark: sum(_needs(mark, cell) for cell in points | commas) for mark in ".,"}
    decimal = max(votes, key=votes.__getitem__)
    grouped = commas if decimal == "." else points
    if any(_needs(decimal, cell) for cell in grouped):
        return decimal  # A cell such as "1,234.5" shows what both marks do.
    unsure = {cell for cell in grouped if NUMBER[decimal].fullmatch(cell)}
    if not unsure and not any(votes.values()):
        unsure = set(filter(is_number, points))
        if unsure and not _may_group_by_points(columns, delimiter):
            notes.append(
                f"{quoted(min(unsure))} has a decimal point; if it groups thousands, "
                "give --decimal comma"
            )
            return "."
    for column in columns if unsure else ():
        for row, cell in zip(rows, column.cells, strict=True):
            if cell in unsure:
                raise UnreadableError(
                    f"row {row.line}, {column.label}: the mark in {quoted(cell)} could start "
                    "decimals or group thousands; give --decimal point or --decimal comma"
                )
    return decimal


def read_values(
    columns: list[Column], rows: list[Row], decimal: str, *, allow_missing: bool
) -> Floats:
    """NaN stands for a missing value."""
    samples = np.empty((len(rows), len(columns)))
    fits, plain = NUMBER[decimal].fullmatch, PLAIN_SPELLING[decimal]
    for place, column in enumerate(columns):
        samples[:, place] = [
            float(cell.translate(plain)) if fits(cell) else np.nan for cell in column.cells
        ]
    for at in np.flatnonzero(~np.isfinite(samples)):
        index, place = divmod(int(at), len(columns))
        row, column = rows[index], columns[place]
        words = [other for other in columns if index == 0 and is_name(other.cells[0])]
        column = words[0] if words else column  # In a row of units, a gap is not the fault.
        if not (allow_missing and is_missing(column.cells[index])):
            fault = _fault(column.cells[index], column, row, rows, decimal)
            raise UnreadableError(f"row {row.line}, {column.label}: {fault}")
    return samples


def _may_group_by_points(columns: list[Column], delimiter: str | None) -> bool:
    """Semicolons go with decimal commas, and "1.200" above "17" is no fixed format."""
    return delimiter == ";" or (
        delimiter != ","
        and any(len({"." in cell for cell in column.cells}) == 2 for column in columns)
    )


def _cells_with(mark: str, columns: list[Column]) -> Iterator[str]:
    return (cell for column in columns for cell in column.cells if mark in cell)


def _needs(decimal: str, cell: str) -> bool:
    return bool(NUMBER[decimal].fullmatch(cell)) and not NUMBER[OTHER_MARK[decimal]].fullmatch(cell)


def _fault(cell: str, column: Column, row: Row, rows: list[Row], decimal: str) -> str:
    ignore = f"leave the column out with --ignore {column.number}"
    if not any(column.cells):
        return f"it is empty, as is the whole column; {ignore}"
    if is_missing(cell):
        shown = f" ({quoted(cell)})" if cell else ""
        return f"a value is missing{shown}; leave such rows out with --drop-incomplete, or {ignore}"
    if NUMBER[decimal].fullmatch(cell):
        return f"{quoted(cell)} is too large for a double; correct it, or {ignore}"
    if is_number(cell):
        return (
            f"{quoted(cell)} does not fit the decimal mark {quoted(decimal)}; "
            "correct it, or give --decimal"
        )
    if not any(map(is_number, column.cells)):
        if unit := unit_of(cell):
            return (
                f"{quoted(cell)} holds the unit {quoted(unit)}; leave only the number, or {ignore}"
            )
        return f"{quoted(cell)} is not a number; {ignore}, or check --delimiter"
    header = "; if the row is a header, give --header" * (row == rows[0] and column.name is None)
    return f"{quoted(cell)} is not a number; {mend_row(row, rows)}, or {ignore}{header}"
