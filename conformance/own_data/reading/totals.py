"""Rows that summarise the others, and would be clustered as samples."""

import re
from collections import Counter

import numpy as np

from conformance.own_data.reading.cells import quoted
from conformance.own_data.reading.model import Reading, Row, UnreadableError
from lodestar_ref.common.arrays import Floats

FOOTER_ROWS = 5
_SUMMARY = re.compile(r"(?i)((grand |sub)?total[es]?\b.*|summe|sum|gesamt\w*|mean|average|avg)\W*")


def question_named_totals(rows: list[Row], reading: Reading) -> None:
    """A word such as "average" that several rows have is a category."""
    uses = Counter(cell for row in rows for cell in row.cells if cell[:1].isalpha())
    words = {w for w in uses if _SUMMARY.fullmatch(w) and (uses[w] == 1 or "total" in w.lower())}
    for row in rows if words else ():
        if not words.isdisjoint(row.cells):
            _question(row, "looks like a summary", rows, reading)


def question_last_sum(samples: Floats, rows: list[Row], reading: Reading) -> None:
    """Fewer than seven values often add up by chance."""
    complete = np.flatnonzero(np.isfinite(samples).all(axis=1))
    if len(complete) > 3 and samples[complete].size > 6:
        with np.errstate(all="ignore"):
            sums = np.nansum(samples[: complete[-1]], axis=0)
            if sums.any() and np.allclose(sums, samples[complete[-1]], atol=0):
                _question(rows[complete[-1]], "is the sum of the rows above it", rows, reading)


def _question(row: Row, sign: str, rows: list[Row], reading: Reading) -> None:
    """A range that ends at the table's last row of numbers keeps it."""
    first, _, last = (reading.rows or "1-").partition("-")
    end = next(r for r in reversed(rows) if r.filled > 1 or r == row)
    if not (last and (end == rows[-1])):
        near_the_end = row in rows[-FOOTER_ROWS:]
        leave = f"stop above it with --rows {first}-{row.line - 1}" if near_the_end else "delete it"
        raise UnreadableError(
            f"row {row.line}, {quoted(row.text)}, {sign}; {leave}, "
            f"or keep it with --rows {first}-{end.line}"
        )
