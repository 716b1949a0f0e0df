"""A text file, in order: rows, header, columns, values."""

import re

import numpy as np

from conformance.own_data.reading.cells import quoted
from conformance.own_data.reading.columns import Column, choose_columns
from conformance.own_data.reading.header import split_table
from conformance.own_data.reading.model import Data, Reading, Row, UnreadableError, check_size
from conformance.own_data.reading.rows import read_rows
from conformance.own_data.reading.values import find_decimal, read_values
from lodestar_ref.common.arrays import Floats

_SUMMARY = re.compile(r"(?i)((grand |sub)?totals?|summe|sum|gesamt|mean|average):?")


def read_table(content: bytes, reading: Reading) -> Data:
    """Rows with a missing value are still there, as NaN, if `reading` allows them."""
    notes: list[str] = []
    rows, delimiter = read_rows(content, reading, notes)
    header, rows = split_table(rows, reading.header, notes)
    if not reading.rows or reading.rows.endswith("-"):
        _question_summary(rows[-1], reading.rows or "1-")
    width = len(rows[0].cells)
    check_size(len(rows), len(rows) * width)
    columns = [
        Column(place + 1, header[place] if header else None, [row.cells[place] for row in rows])
        for place in range(width)
    ]
    features, ids = choose_columns(columns, reading, notes)
    decimal = reading.decimal or find_decimal(features, rows, delimiter, notes)
    if decimal == ",":
        notes.append("decimal commas")
    samples = read_values(features, rows, decimal, allow_missing=reading.drop_incomplete)
    if _ends_in_sums(samples):
        notes.append(f"row {rows[-1].line} is the sum of the others; --rows can leave it out")
    names = [feature.short_label for feature in features]
    return Data(samples, [row.line for row in rows], ids.cells if ids else None, names, notes)


def _question_summary(last: Row, start: str) -> None:
    if any(map(_SUMMARY.fullmatch, last.cells)):
        raise UnreadableError(
            f"row {last.line}, {quoted(last.text)}, looks like a summary; leave it out with "
            f"--rows {start}{last.line - 1}, or keep it with --rows {start}{last.line}"
        )


def _ends_in_sums(samples: Floats) -> bool:
    with np.errstate(all="ignore"):
        sums = samples[:-1].sum(axis=0)
        return bool(len(samples) > 3 and sums.any() and np.allclose(sums, samples[-1], atol=0))
