"""From a workbook to rows of cells, which are then read as those of a text file are."""

import warnings
from io import BytesIO

from conformance.own_data.reading.cells import is_number, quoted
from conformance.own_data.reading.model import (
    MOST_ROWS,
    Reading,
    Row,
    UnreadableError,
    check_size,
)
from conformance.own_data.reading.rows import SAMPLE, line_range
from conformance.text import counted, listed, one_line


def sheet_rows(content: bytes, reading: Reading, notes: list[str]) -> tuple[str, list[Row]]:
    """The named sheet, or else the first that holds numbers, and its rows that are not blank."""
    import pandas as pd

    if reading.encoding or reading.delimiter:
        raise UnreadableError("--encoding and --delimiter do not apply to a workbook")
    try:
        # openpyxl warns of styles and formats that it drops, which change no value.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            sheets = pd.read_excel(
                BytesIO(content),
                sheet_name=None,
                header=None,
                nrows=MOST_ROWS + 2 * SAMPLE,
                dtype=object,
                na_filter=False,
                engine="openpyxl",
            )
    except Exception as error:  # A damaged file fails in zipfile, the XML parser or openpyxl.
        raise UnreadableError(f"it is not an .xlsx workbook: {one_line(str(error))}") from None
    filled = [name for name, sheet in sheets.items() if sheet.size]
    if not filled:
        raise UnreadableError("it is empty")
    tables = (name for name in filled if any(map(is_number, map(str, sheets[name].values.flat))))
    name = next(tables, filled[0]) if reading.sheet is None else reading.sheet
    if name not in filled:
        known = listed([*map(quoted, filled)])
        raise UnreadableError(f"no sheet {quoted(name)} holds anything; those that do are {known}")
    notes.append(f"sheet {quoted(name)}")
    if others := [quoted(other) for other in filled if other != name]:
        notes.append(f"sheets left out: {listed(others)}; choose one with --sheet")
    check_size(len(sheets[name]) - SAMPLE, 0)
    first, last = line_range(reading.rows, len(sheets[name]), notes)
    rows = [
        Row(line, [_as_text(value, reading.decimal or ".") for value in values])
        for line, values in enumerate(sheets[name].to_numpy()[first - 1 : last].tolist(), first)
    ]
    if blank := [row.line for row in rows if not row.filled]:
        notes.append(f"skipped {counted(len(blank), 'blank row')}: {listed(blank)}")
    return name, [row for row in rows if row.filled]


def _as_text(value: object, decimal: str) -> str:
    return repr(value).replace(".", decimal) if isinstance(value, float) else str(value).strip()
