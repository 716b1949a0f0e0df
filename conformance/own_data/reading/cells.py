"""What one cell holds: a number, a name, or a missing value."""

import re
from math import nan

from conformance.text import one_line

GROUPING = (
    " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'\N{RIGHT SINGLE QUOTATION MARK}"
)
"""Thousands separators that cannot be taken for a decimal mark."""
OTHER_MARK = {".": ",", ",": "."}

_SIGN = "[-+\N{MINUS SIGN}]?"
_EXPONENT = "(?:[eE][-+]?[0-9]+)?"


def _whole_part(decimal: str) -> str:
    return rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{OTHER_MARK[decimal]}{GROUPING}][0-9]{{3}})+)"


NUMBER = {
    ".": re.compile(rf"{_SIGN}(?:{_whole_part('.')}(?:\.[0-9]*)?|\.[0-9]+){_EXPONENT}"),
    ",": re.compile(rf"{_SIGN}{_whole_part(',')}(?:,[0-9]+)?{_EXPONENT}"),
}
"""By decimal mark. Stricter than `float`, which also takes "1_0" and "nan"."""
PLAIN_SPELLING = {
    decimal: str.maketrans(f"{decimal}\N{MINUS SIGN}", ".-", other + GROUPING)
    for decimal, other in OTHER_MARK.items()
}
WHOLE = re.compile("[0-9]{1,30}")

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "missing", "-", "--", "?", "."}
_VALUE_WORDS = {"inf", "infinity", "true", "false", "yes", "no"}
_NEARLY_A_NUMBER = re.compile(r"\W*\d.*|[OolI]\d+|\D{1,4}\d*[.,]\d+|#[A-Z/0]+[!?]")
"""A typo, a unit, a currency, a date or a spreadsheet's error."""


_CURRENCY = (
    r"[A-Z]{3} |USD|EUR|GBP|CHF|JPY|CNY|INR|"
    r"[A-Z]{0,3}[$¢-¥\u20a0-\u20c0]|(?:kr|Rs|Rp|RM|Fr|zł|Kč)\.? ?"
)
_WITH_UNIT = re.compile(
    rf"\W*({_CURRENCY})\W*\d.*|(\D{{1,5}})\d[\d.,{GROUPING}]*[.,]\d+|\W?\d[\d.,{GROUPING}]*(\D+)"
)
"""Not "Plot 7" or "C001", which are names."""


def unit_of(cell: str) -> str:
    """The currency or unit beside a number; empty for any other cell."""
    match = _WITH_UNIT.fullmatch(cell)
    return (match[1] or match[2] or match[3]).strip() if match else ""


def as_number(cell: str) -> float:
    """Under either decimal mark, for judging a layout; NaN for any other cell."""
    mark = next((mark for mark, number in NUMBER.items() if number.fullmatch(cell)), None)
    return float(cell.translate(PLAIN_SPELLING[mark])) if mark else nan


def is_number(cell: str) -> bool:
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def as_classes(cells: list[str]) -> list[str]:
    """Empty where the class is missing. "None" and "-" can be classes."""
    return ["" if cell.lower() in ("na", "n/a", "#n/a", "<na>", "nan") else cell for cell in cells]


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_name(cell: str) -> bool:
    """Text that nobody could have meant as a value."""
    return (
        has_letter(cell)
        and not is_missing(cell)
        and cell.lower().lstrip("+-") not in _VALUE_WORDS
        and not _NEARLY_A_NUMBER.fullmatch(cell)
    )


def counts_up(cells: list[str]) -> bool:
    """Whether these are whole numbers, each one more than the last."""
    return all(map(WHOLE.fullmatch, cells)) and all(
        int(cell) == number for number, cell in enumerate(cells, int(cells[0]))
    )


def quoted(cell: str) -> str:
    return f'"{one_line(cell, 50)}"'
