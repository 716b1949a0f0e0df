"""From bytes to rows of cells."""

import csv
import re
from codecs import BOM_UTF8, BOM_UTF16
from collections.abc import Iterator
from itertools import islice

from bs4.dammit import UnicodeDammit

from conformance.own_data.reading.cells import NUMBER, is_number, quoted
from conformance.own_data.reading.model import (
    MOST_COLUMNS,
    Reading,
    Row,
    UnreadableError,
    check_size,
)
from conformance.text import counted, listed

ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]
"""Tried in order, after a byte order mark. The last takes any bytes, so nothing is left to a
statistical guess, which could swallow a digit or a separator."""
DELIMITERS = {"\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "space"}
"""In the order tried: the later ones also occur inside cells."""
SAMPLE = 200
"""The rows that decide a file's layout. Every row is then held to it."""
SAMPLE_WIDTH = 20_000
LINES_PER_ROW = 10
"""Room for blank lines, and for line ends within quotes."""

_STARTS_AS_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?\.?[0-9]")


def read_rows(content: bytes, reading: Reading, notes: list[str]) -> tuple[list[Row], str]:
    """The rows that are not blank, and their delimiter."""
    text = _decoded(content, reading.encoding, notes).replace("\r\n", "\n").replace("\r", "\n")
    first, last = line_range(reading.rows, text.count("\n") + (text[-1:] != "\n"), notes)
    delimiter = _named_delimiter(reading.delimiter)
    if hint := re.match(r'"?sep=(.)"?[,;\t]*$', text, re.IGNORECASE | re.MULTILINE):
        delimiter, first = delimiter or hint[1], max(first, 2)
        notes.append("row 1 names the delimiter")
    lines = _lines(text, first, last, delimiter)
    delimiter = delimiter or _find_delimiter(lines, first, reading.decimal)
    rows: list[Row] = []
    blank, values = [], 0
    for row in _parse(lines, first, delimiter, strict=True):
        if row.filled or _is_gap_in_lone_column(lines, row.line - first):
            rows.append(row)
            values += len(row.cells)
            check_size(len(rows) - SAMPLE, values - 2 * len(row.cells))
        else:
            blank.append(row.line)
    if rows and len(rows[-1].cells) > 1:
        notes.append(f"{DELIMITERS.get(delimiter, quoted(delimiter))}-separated")
    if blank:
        notes.append(f"skipped {counted(len(blank), 'blank row')}: {listed(blank)}")
    return rows, delimiter


def _lines(text: str, first: int, last: int, delimiter: str | None) -> list[str]:
    """Checked before they are split, since a cell takes far more memory than its text."""
    check_size((last - first) // LINES_PER_ROW, 0)
    lines = [match[0] for match in islice(re.finditer(r".*\n|.+", text), first - 1, last)]
    for number, line in enumerate(lines, first):
        if len(line) > MOST_COLUMNS < max(map(line.count, delimiter or DELIMITERS)):
            raise UnreadableError(
                f"row {number} has more than the limit of {MOST_COLUMNS:,} columns"
            )
    return lines


def _is_gap_in_lone_column(lines: list[str], index: int) -> bool:
    """pandas writes a missing value there as a pair of quotes."""
    around = lines[max(index - 1, 0) : index + 2]
    return lines[index].strip() == '""' and any(is_number(line.strip('"\n')) for line in around)


def _decoded(content: bytes, encoding: str | None, notes: list[str]) -> str:
    if not content.strip(BOM_UTF8 + BOM_UTF16):
        raise UnreadableError("it is empty")
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\N{BYTE ORDER MARK}")
        except (LookupError, ValueError) as error:
            raise UnreadableError(f"--encoding {encoding} does not fit: {error}") from None
    decoded = UnicodeDammit(content, user_encodings=ENCODINGS)
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise UnreadableError(
            "it holds zero bytes; if it is text, name its encoding, as in --encoding utf-16-le, "
            "and if it is a workbook, save it as .xlsx or CSV"
        )
    if decoded.original_encoding != "utf-8":
        notes.append(f"decoded as {decoded.original_encoding}")
    return text


def line_range(given: str | None, count: int, notes: list[str]) -> tuple[int, int]:
    if given is None:
        return 1, count
    match = re.fullmatch(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})?", given)
    if not match:
        raise UnreadableError(f"--rows takes FIRST-LAST or FIRST-, as in 3-152; got {given!r}")
    first, last = int(match[1]), min(int(match[2] or count), count)
    notes.append(f"only rows {first} to {last} of {count}")
    return first, last


def _named_delimiter(given: str | None) -> str | None:
    by_name = {name: mark for mark, name in DELIMITERS.items()} | {"\\t": "\t"}
    if given is None or given in by_name:
        return by_name.get(given or "")
    if len(given) != 1 or given in '"\r\n':
        raise UnreadableError(
            f"--delimiter takes one character or one of {', '.join(DELIMITERS.values())}"
        )
    return given


def _parse(lines: list[str], first: int, delimiter: str, *, strict: bool) -> Iterator[Row]:
    if delimiter == " ":
        lines = [line.replace("\t", " ") for line in lines]
    reader, line = (
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict),
        first,
    )
    try:
        for cells in reader:
            yield Row(line, list(map(str.strip, cells)))
            line = first + reader.line_num
    except csv.Error as error:
        if strict:
            raise UnreadableError(
                f"row {line} is not valid CSV ({error}); check its quotes, or give --delimiter"
            ) from None


def _find_delimiter(lines: list[str], first: int, decimal: str | None) -> str:
    """A lone column is read as tab-separated."""
    sample = [line[:SAMPLE_WIDTH] for line in islice(filter(str.strip, lines), SAMPLE)]
    splits_some = []
    for delimiter in DELIMITERS:
        if delimiter in ", " and _is_lone_column(lines, first, delimiter, decimal):
            return "\t"
        rows = [row.cells for row in _parse(sample, 1, delimiter, strict=False)]
        split = sum(len(cells) > 1 and any(map(is_number, cells)) for cells in rows)
        if split > sum(len(cells) == 1 and is_number(cells[0]) for cells in rows) and (
            2 * split >= sum(any(map(str.isdigit, "".join(cells))) for cells in rows)
        ):
            return delimiter
        if split and delimiter != " ":
            splits_some.append(delimiter)
    return splits_some[0] if splits_some else "\t"  # Short rows are then reported as such.


def _is_lone_column(lines: list[str], first: int, delimiter: str, decimal: str | None) -> bool:
    """Whether `delimiter` is only a mark inside numbers. A header of several names says it is not."""
    above, example = "", None
    started = False
    marks = [decimal] if decimal else list(NUMBER)
    for number, line in enumerate(map(str.strip, lines), first):
        if _STARTS_AS_NUMBER.match(line):
            started = True
            fitting = [mark for mark in marks if NUMBER[mark].fullmatch(line)]
            if not fitting:
                return False
            if delimiter in line:
                example = example or (number, line, fitting[-1])
        elif line and not started:
            above = line
    if example is None or delimiter in above.rstrip(delimiter):
        return False
    if decimal:
        return True
    number, line, mark = example
    raise UnreadableError(
        f"row {number}, {quoted(line)}, could be one number or several columns, and so could every "
        f"other row; give --delimiter {DELIMITERS[delimiter]} for several columns, or "
        f"--decimal {'comma' if mark == ',' else 'point'} for one"
    )
