"""Telling titles and the header from the data under them."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from conformance.own_data.reading.cells import (
    as_number,
    counts_up,
    has_letter,
    is_missing,
    is_name,
    is_number,
    quoted,
)
from conformance.own_data.reading.model import Reading, Row, UnreadableError
from conformance.own_data.reading.rows import SAMPLE
from conformance.own_data.reading.totals import FOOTER_ROWS, question_named_totals
from conformance.text import counted
from lodestar_ref.common.arrays import Floats

YEARS = range(1900, 2100)


@dataclass(frozen=True)
class Shape:
    """What most rows with numbers look like."""

    width: int
    numeric: list[int]

    def values(self, row: Row) -> list[str]:
        return [row.cells[column] for column in self.numeric if column < len(row.cells)]

    def is_data(self, row: Row) -> bool:
        return not _is_comment(row) and 2 * sum(map(is_number, self.values(row))) > len(
            self.numeric
        )

    def is_header(self, row: Row) -> bool:
        values = self.values(row)
        return (
            row.filled >= min(self.width, 2)
            and any(map(is_name, values))
            and not any(map(is_number, values))
        )


def split_table(
    rows: list[Row], reading: Reading, notes: list[str]
) -> tuple[list[str] | None, list[Row]]:
    """The header, if there is one, and the rows of data, all cut to one width."""
    shape = _shape_of(rows[:SAMPLE])
    lead = list(takewhile(lambda row: not shape.is_data(row), rows[:SAMPLE]))
    titles = list(takewhile(lambda row: _is_title(row, lead[-1], rows, shape), lead))
    notes += (f"row {row.line} is a title: {quoted(row.text)}" for row in titles)
    if len(rows) - len(titles) < 2:
        raise UnreadableError("clustering needs at least 2 rows of numbers")
    top, *below = rows[len(titles) :]
    if len(top.cells) > top.filled and len(below[-1].cells) > shape.width:
        notes.append("separators at the ends of rows are ignored")
    has_header = _is_header(top, below, shape, notes) if reading.header is None else reading.header
    question_named_totals(below, reading)
    if not has_header:
        notes.append("no header")
        return None, _rectangular([top, *below], shape.width)
    notes.append(f"row {top.line} is the header")
    top = _uncommented(top)
    header = top.cells[: top.filled]
    if 1 < len(header) == shape.width - 1 and _starts_with_row_names(below, shape):
        header = ["", *header]  # As R writes it.
    if len(header) < shape.width:
        raise UnreadableError(
            f"row {top.line} names {counted(len(header), 'column')}, but the rows under it have "
            f"{shape.width}; if it is no header, give --rows {below[0].line}-, and if numbers hold "
            "the delimiter, put them in quotes"
        )
    return header, _rectangular(below, len(header))


def _shape_of(rows: list[Row]) -> Shape:
    with_numbers = [row for row in rows if any(map(is_number, row.cells))]
    if not with_numbers:
        found = f"; row {rows[-1].line} reads as {quoted(rows[-1].text)}" if rows else ""
        raise UnreadableError(f"it holds no numbers{found}; see --delimiter and --rows")
    widths = Counter(row.filled for row in with_numbers)
    width = max(widths, key=lambda width: (widths[width], width))
    numbers = Counter(
        column for row in with_numbers for column, cell in enumerate(row.cells) if is_number(cell)
    )
    most = max(numbers.values())
    return Shape(width, [column for column in range(width) if 2 * numbers[column] >= most])


def _is_comment(row: Row) -> bool:
    """As `numpy.savetxt` writes its header."""
    return row.text.startswith("# ") and (row.cells[0] != "#" or len(row.cells) > 1)


def _uncommented(row: Row) -> Row:
    if not row.cells[0].startswith("# "):
        return row
    return Row(row.line, [row.cells[0].removeprefix("# "), *row.cells[1:]])


def _is_title(row: Row, last: Row, rows: list[Row], shape: Shape) -> bool:
    """`last` is the row just above the first that is plainly data."""
    if _is_comment(row):
        return row != last or row.filled != shape.width or not shape.is_header(row)
    if row != last and shape.is_header(last):
        set_apart = rows[rows.index(row) + 1].line > row.line + 1
        return has_letter(row.text) and (row.filled != last.filled or set_apart)
    could_be_an_id = 0 not in shape.numeric and len(row.cells) > 1 and " " not in row.text
    return row.filled == 1 < shape.width and is_name(row.text) and not could_be_an_id


def _is_header(top: Row, below: list[Row], shape: Shape, notes: list[str]) -> bool:
    values = shape.values(top)
    if shape.is_header(top):
        if len(values) == 1 and any(map(is_number, values[0].split())):  # As in "about 3".
            raise _data_or_header(top)
        return True
    blank_corner = not top.cells[0] and top.filled > 1
    if blank_corner and top.cells[1] == "0" and counts_up(top.cells[1 : top.filled]):
        return True  # As pandas writes an array with its index.
    if not values or not all(map(is_number, values)):
        return False  # Its bad cell is reported as any other is.
    rows = [cells for cells in map(shape.values, below[:SAMPLE]) if len(cells) == len(values)]
    numbers = np.array([[*map(as_number, cells)] for cells in rows]).reshape(-1, len(values))
    heading, beside_a_name = np.array([*map(as_number, values)]), any(map(is_name, top.cells))
    if beside_a_name and np.isin(heading, YEARS).all() and not np.isin(numbers, YEARS).any():
        return True
    if blank_corner or _could_name_columns(heading, numbers, beside_a_name):
        raise _data_or_header(top)
    if top.cells == ["0"]:
        notes.append(f"row {top.line} is read as data; if it is pandas' header, give --header")
    return False


def _data_or_header(row: Row) -> UnreadableError:
    return UnreadableError(
        f"row {row.line}, {quoted(row.text)}, could be data or the names of the columns; "
        "give --header or --no-header"
    )


def _could_name_columns(top: Floats, below: Floats, beside_a_name: bool) -> bool:
    """Whether a row of numbers, all different, is in order as a header is, or unlike its columns."""
    if len(set(top)) < len(top) or not (top[1:].size or beside_a_name or top[0] == 0):
        return False
    steps = np.diff(top)
    counts = steps.size and (steps == 1).all() and (top[0] == 0 or top[0] in YEARS)
    ordered = beside_a_name and steps.size > 1 and abs(np.sign(steps).sum()) == steps.size
    with np.errstate(all="ignore"):
        rivals = (np.sign(np.diff(below)) == np.sign(steps)).all(axis=1).sum()
        only_whole = (top % 1 == 0).all() and 10 * (below % 1 == 0).sum() < below.size
        low, high = np.fmin.reduce(below, initial=np.inf), np.fmax.reduce(below, initial=-np.inf)
        far = len(below) > 2 and (np.maximum(low - top, top - high) > 3 * (high - low)).all()
    apart = far and (steps.size or beside_a_name)
    return bool(counts or (ordered and 2 * rivals < len(below)) or only_whole or apart)


def _starts_with_row_names(rows: list[Row], shape: Shape) -> bool:
    firsts = [row.cells[0] for row in rows]
    if 0 in shape.numeric:
        return firsts[0] == "1" and counts_up(firsts)
    return not any(map(is_missing, firsts))


def _rectangular(rows: list[Row], width: int) -> list[Row]:
    for row in rows:
        if len(row.cells) < width or row.filled > width:
            cells = counted(max(row.filled, min(len(row.cells), width)), "cell")
            raise UnreadableError(
                f"row {row.line}, {quoted(row.text)}, has {cells} where the table has {width}; "
                f"{mend_row(row, rows)}, or give --delimiter"
            )
        del row.cells[width:]
    return rows


def mend_row(row: Row, rows: list[Row]) -> str:
    """What to do about a row of data that is not one."""
    if row == rows[0] and len(rows) > 1:
        return f"correct it, or start under it with --rows {rows[1].line}-"
    if row in rows[max(2, len(rows) - FOOTER_ROWS) :]:
        return f"correct it, or stop above it with --rows 1-{row.line - 1}"
    return "correct it"
