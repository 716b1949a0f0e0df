"""Comparing two answers field by field, which serves any operation."""

import hashlib
from collections.abc import Iterator
from math import isfinite
from typing import Any, NamedTuple, TypeVar

import msgspec

from conformance.protocol.case import NON_FINITE, Answer, Tolerance
from conformance.protocol.verdicts import MalformedReplyError, largest_ulp_gap
from conformance.text import counted

Shape = TypeVar("Shape")


class Mismatch(NamedTuple):
    field: str
    place: str
    """Indices within the field, as in "[2][0]"."""
    got: Any
    expected: Any

    @property
    def is_between_doubles(self) -> bool:
        return type(self.got) is float and type(self.expected) is float

    def within(self, tolerance: Tolerance) -> bool:
        return self.is_between_doubles and tolerance.allows(self.got, self.expected)

    def __str__(self) -> str:
        if isinstance(self.got, list) and isinstance(self.expected, list):
            found = f"has {counted(len(self.got), 'item')}, expected {len(self.expected):,}"
        else:
            found = f"is {_shown(self.got)}, expected {_shown(self.expected)}"
        return f"{self.field}{self.place} {found}"


def shaped(reply: Answer, shape: type[Shape]) -> Shape:
    """1.0 is a fine 1, and null among doubles is the NaN that many JSON writers turn into it."""
    try:
        return msgspec.convert(reply, shape)
    except msgspec.ValidationError:
        fields = {name: _lenient(value, 4) for name, value in reply.items() if value is not None}
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        raise MalformedReplyError(str(error)) from None


def typed(reply: Answer, shape: type[msgspec.Struct]) -> Answer:
    """The fields of `shape`, with doubles as floats and counts as ints, however they were written."""
    fields = msgspec.structs.asdict(shaped(reply, shape))
    return {name: v for name, v in fields.items() if v is not msgspec.UNSET and v is not None}


def mismatches(answer: Answer, expected: Answer) -> Iterator[Mismatch]:
    """The two zeros are one value here, since JavaScript cannot print them apart."""
    for field, wanted in expected.items():
        for place, got, leaf in _unequal(answer.get(field), wanted, ""):
            yield Mismatch(field, place, got, leaf)


def first_beyond(answer: Answer, expected: Answer, tolerance: Tolerance) -> Mismatch | None:
    return next((one for one in mismatches(answer, expected) if not one.within(tolerance)), None)


def ulp_gap(found: list[Mismatch]) -> int:
    doubles = [one for one in found if one.is_between_doubles]
    return largest_ulp_gap([one.got for one in doubles], [one.expected for one in doubles])


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def digest_of(answer: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(answer), digest_size=6).hexdigest()


def _unequal(got: Any, wanted: Any, place: str) -> Iterator[tuple[str, Any, Any]]:
    if got == wanted:
        return
    if isinstance(got, list) and isinstance(wanted, list) and len(got) == len(wanted):
        for index, pair in enumerate(zip(got, wanted, strict=True)):
            if pair[0] != pair[1]:
                yield from _unequal(*pair, f"{place}[{index}]")
    elif isinstance(got, dict) and isinstance(wanted, dict) and got.keys() == wanted.keys():
        for key in wanted:
            yield from _unequal(got[key], wanted[key], f"{place}.{key}")
    else:
        yield place, got, wanted


def _lenient(value: Any, depth: int) -> Any:
    if isinstance(value, list) and depth:
        return [_lenient(item, depth - 1) for item in value]
    if value is None:
        return "NaN"
    if type(value) is float and not isfinite(value):
        return "NaN" if value != value else "Infinity" if value > 0 else "-Infinity"
    # Zero is kept apart from its negative, whose sign can be part of an answer.
    whole = type(value) is float and value.is_integer() and repr(value) != "-0.0"
    return int(value) if whole else value


def _shown(value: Any) -> str:
    return value if value in NON_FINITE else repr(value)
