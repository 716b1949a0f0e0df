"""Which columns are features, which one names the rows, and which are left out."""

import re
from dataclasses import dataclass

from conformance.own_data.reading.cells import (
    WHOLE,
    counts_up,
    is_missing,
    is_name,
    is_number,
    quoted,
    unit_of,
)
from conformance.own_data.reading.model import Reading, UnreadableError
from conformance.text import listed, one_line

_ENTITY = (
    "cust(omer)?|client|user|order|product|item|patient|student|emp(loyee)?|account|sample|row"
)
_ID_NAME = re.compile(
    rf"(?i:(.*[ _.-]|{_ENTITY})?id|id[ _.-].*|index|idx|unnamed: 0|#)|.*[a-z](ID|Id)|"
)
_COUNTER_NAME = re.compile(r"(?i:(.*[ _.-])?(no|nr|num|number|key|code|row)\.?|.*id|id.*)")
"""Less sure: in one letter case, the ending of "shopid" is that of "paid" too."""
_CLASS_NAME = re.compile("(?i)target|class|label|cluster|species|outcome")


@dataclass(frozen=True)
class Column:
    number: int
    """From 1."""
    name: str | None
    cells: list[str]

    @property
    def label(self) -> str:
        return f"column {self.number}" + (f" ({quoted(self.name)})" if self.name else "")

    @property
    def short_label(self) -> str:
        return one_line(self.name, 30) if self.name else str(self.number)


def choose_columns(
    columns: list[Column], reading: Reading, notes: list[str]
) -> tuple[list[Column], Column | None, Column | None]:
    """The features, the column of row names, and that of known classes."""
    chosen, ignored = (
        named_columns(columns, reading.columns),
        named_columns(columns, reading.ignore),
    )
    ids, known = one_column(columns, reading.id_column), one_column(columns, reading.class_column)
    set_aside = {column.number for column in ignored + ids + known}
    features = [column for column in chosen or columns if column.number not in set_aside]
    if not chosen:
        features = _without_names(features, ids, notes)
    if not features:
        raise UnreadableError("no column of numbers is left to cluster; see --columns")
    used = {column.number for column in features + ids + known}
    unused = [column.short_label for column in columns if column.number not in used]
    if unused and (chosen or ignored):
        notes.append(f"columns left out: {', '.join(unused)}")
    notes += (f"{column.label} names the rows, and is not a feature" for column in ids)
    notes += (f"{column.label} holds the known classes, and is not a feature" for column in known)
    notes += (
        f"{column.label} is a feature; if it holds known classes, give --class-column {column.number}"
        for column in features
        if not (chosen or known) and _CLASS_NAME.fullmatch(column.name or "")
    )
    return features, ids[0] if ids else None, known[0] if known else None


def one_column(columns: list[Column], word: str | None) -> list[Column]:
    """Empty if there is no `word`."""
    found = named_columns(columns, () if word is None else (word,))
    if len(found) > 1:
        raise UnreadableError(f"{word} is {len(found)} columns, where one is needed")
    return found


def named_columns(columns: list[Column], words: tuple[str, ...]) -> list[Column]:
    """By number or range of numbers, which is how messages name them, or else by name."""
    found: dict[int, Column] = {}
    for word in words:
        span = re.fullmatch(r"([1-9][0-9]{0,8})(?:-([0-9]{1,9}))?", word)
        if span and int(span[2] or span[1]) <= len(columns):
            matches = columns[int(span[1]) - 1 : int(span[2] or span[1])]
        elif len(matches := _headed(word, columns)) > 1:
            raise UnreadableError(f"several columns are named {quoted(word)}; give a number")
        if not matches:
            known = listed([column.short_label for column in columns])
            raise UnreadableError(f"there is no column {quoted(word)}; the columns are {known}")
        found |= {column.number: column for column in matches}
    return list(found.values())


def _headed(word: str, columns: list[Column]) -> list[Column]:
    """Letter case counts only where it tells two columns apart."""
    alike = [c for c in columns if c.name is not None and c.name.casefold() == word.casefold()]
    return [column for column in alike if column.name == word] or alike


def _without_names(columns: list[Column], ids: list[Column], notes: list[str]) -> list[Column]:
    """Less the columns that hold no measurement. The first to name rows joins an empty `ids`."""
    features = []
    for column in columns:
        if not column.name and not any(column.cells):
            notes.append(f"{column.label} is empty, and is left out")
        elif _is_text(column) or (len(columns) > 1 and _is_id(column)):
            if ids:
                notes.append(f"{column.label} holds text or ids, and is left out")
            else:
                ids.append(column)
        else:
            features.append(column)
    if len(features) > 1:
        for column in features:
            _question_counter(column, features, notes)
    return features


def _is_text(column: Column) -> bool:
    """One number among words is a column gone wrong, to be reported where it did."""
    cells = column.cells
    if any(map(is_number, cells)):
        return False
    names = sum(is_name(cell) and not unit_of(cell) for cell in cells)
    return 2 * names > len(cells) - sum(map(is_missing, cells))


def _is_id(column: Column) -> bool:
    """By its header. pandas and R leave that of their first column blank."""
    if column.name is None or not _ID_NAME.fullmatch(column.name):
        return False
    return (bool(column.name) or column.number == 1) and _is_distinct_and_whole(column.cells)


def _is_distinct_and_whole(cells: list[str]) -> bool:
    return all(map(WHOLE.fullmatch, cells)) and len(set(cells)) == len(cells)


def _question_counter(column: Column, features: list[Column], notes: list[str]) -> None:
    name, cells, leads = column.name or "", column.cells, column.number == 1
    distinct = _is_distinct_and_whole(cells)
    if distinct and len(cells) >= (3 if leads else 5) and counts_up(cells):
        sign = "counts up by one"
    elif column.name is not None and (name or leads) and _ID_NAME.fullmatch(name):
        sign = "is headed like an id"
    elif distinct and _COUNTER_NAME.fullmatch(name):
        sign = "is headed like a serial number"
    else:
        if distinct and leads and not all(map(WHOLE.fullmatch, features[-1].cells)):
            notes.append(f"{column.label} is a feature; if it holds ids, give --id-column 1")
        return
    numbers = [feature.number for feature in features]
    unbroken = numbers[-1] - numbers[0] == len(numbers) - 1
    every = f"{numbers[0]}-{numbers[-1]}" if unbroken else ",".join(map(str, numbers))
    raise UnreadableError(
        f"{column.label} {sign}; leave it out with --ignore {column.number}, or keep it as a "
        f"feature with --columns {every}"
    )
