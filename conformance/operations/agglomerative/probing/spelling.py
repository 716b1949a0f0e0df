"""Replies that hold the right values in a form that the protocol does not have."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from conformance.protocol.mistake import Mistake, shown_mistake
from conformance.protocol.probing import Location, Observation

FIX = "Write plain JSON lists and numbers, as docs/adapters.md shows."


def _deep(read: Callable[[Any], Any], value: Any) -> Any:
    return [_deep(read, item) for item in value] if isinstance(value, list) else read(value)


READINGS: dict[str, Callable[[Any], Any]] = {
    "as an object, as JSON.stringify writes a typed array": lambda value: [*value.values()],
    "as text": lambda value: _deep(lambda v: float(v.replace(",", ".")), value),
    "with each row an object": lambda rows: [[*row.values()] for row in rows],
    "as one flat list": lambda flat: [flat[i : i + 2] for i in range(0, len(flat), 2)],
    "as two columns": lambda columns: [*map(list, zip(*columns, strict=True))],
    "with more than two entries a row": lambda rows: [row[:2] for row in rows if len(row) > 2],
    "as a list of one": lambda value: value[0] if len(value) == 1 else None,
}


def misspelt(one: Observation) -> Mistake | None:
    for name, wanted in one.case.expected.items():
        if name in one.answer and (value := one.answer[name]) != wanted:
            for how, read in READINGS.items():
                with suppress(TypeError, AttributeError, ValueError, KeyError):
                    if _shape(value) != _shape(wanted) and read(value) == wanted:
                        return shown_mistake("printing", f"The field {name} is written {how}.", FIX)
    return None


def _shape(value: Any) -> Any:
    if isinstance(value, list):
        return len(value), value and _shape(value[0])
    return isinstance(value, int | float)


def locate_spelling(answered: Sequence[Observation]) -> Location | None:
    """If most replies are misspelt, nothing behind that can be told."""
    differing = [one for one in answered if not one.passes]
    some = differing[:: len(differing) // 20 + 1]
    found = [(one, mistake) for one in some if (mistake := misspelt(one))]
    if 2 * len(found) <= len(some):
        return None
    one, mistake = found[0]
    return Location(
        stages={one.case.id: {"printing"} for one in differing},
        evidence={"printing": f"on {one.case.id}, {mistake.cause[0].lower()}{mistake.cause[1:-1]}"},
        shown={"printing": mistake},
    )
