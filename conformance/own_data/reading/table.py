"""A text file or a workbook, in order: rows, header, columns, values."""

from conformance.own_data.reading.cells import as_classes, quoted
from conformance.own_data.reading.columns import Column, choose_columns
from conformance.own_data.reading.header import split_table
from conformance.own_data.reading.model import Reading, Row, UnreadableError, check_size
from conformance.own_data.reading.rows import read_rows
from conformance.own_data.reading.totals import question_last_sum
from conformance.own_data.reading.values import find_decimal, read_values
from conformance.own_data.reading.workbook import sheet_rows
from conformance.protocol.fitting import Data


def read_table(content: bytes, reading: Reading) -> Data:
    """Rows with a missing value are still there, as NaN, if `reading` allows them."""
    notes: list[str] = []
    rows, delimiter = read_rows(content, reading, notes)
    return _as_data(rows, delimiter, reading, notes)


def read_workbook(content: bytes, reading: Reading) -> Data:
    notes: list[str] = []
    name, rows = sheet_rows(content, reading, notes)
    try:
        return _as_data(rows, None, reading, notes)
    except UnreadableError as error:
        raise UnreadableError(f"sheet {quoted(name)}: {error}") from None


def _as_data(rows: list[Row], delimiter: str | None, reading: Reading, notes: list[str]) -> Data:
    header, rows = split_table(rows, reading, notes)
    width = len(rows[0].cells)
    check_size(len(rows), len(rows) * width)
    columns = [
        Column(place + 1, header[place] if header else None, [row.cells[place] for row in rows])
        for place in range(width)
    ]
    features, ids, known = choose_columns(columns, reading, notes)
    decimal = reading.decimal or find_decimal(features, rows, delimiter, notes)
    if decimal == ",":
        notes.append("decimal commas")
    samples = read_values(features, rows, decimal, allow_missing=reading.drop_incomplete)
    question_last_sum(samples, rows, reading)
    names = [feature.short_label for feature in features]
    lines, classes = [row.line for row in rows], as_classes(known.cells) if known else None
    return Data(samples, lines, ids.cells if ids else None, names, notes, classes)
