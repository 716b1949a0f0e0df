"""What the cases that fail have in common, and the others lack."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations
from math import ceil, log2

import msgspec
import numpy as np

from conformance.protocol.case import Case
from conformance.text import one_line

CHANCE = 0.01
"""A trait is told only if so many cases would share it by chance less often than this."""
MOST_TRAITS = 3
NEARLY_ALL = 0.9
_POWERS = (7, 8, 15, 16, 24, 31, 32, 53, 64, 128, 500)


def shared_traits(failing: Sequence[Case], others: Sequence[Case]) -> list[str]:
    """Each narrows the other cases further. A last entry says so if none of them is left."""
    shared = dict(_traits(failing[0]))
    for case in failing[1:]:
        own = dict(_traits(case))
        shared = {trait: kind for trait, kind in shared.items() if trait in own}
    rest = [dict(_traits(case)) for case in others] if shared else []
    told: list[str] = []
    while rest and shared and len(told) < MOST_TRAITS:
        # The last of equals is the tightest bound.
        trait = min(reversed(shared), key=lambda trait: sum(trait in own for own in rest))
        having = [own for own in rest if trait in own]
        share = (len(having) + 1) / (len(rest) + 1)
        if share > 0.75 or (having and share ** len(failing) > CHANCE):
            break
        told.append(trait)
        rest, shared = having, {t: kind for t, kind in shared.items() if kind != shared[trait]}
    return told


def class_of(failing: Sequence[Case], others: Sequence[Case]) -> str:
    """What nearly all the failing cases have and no other has: one trait, or two. Empty if none."""
    if len(failing) < 3:
        return ""
    for noun, count in (("samples", lambda case: case.size), ("features", _width)):
        if (most := max(map(count, others))) < min(map(count, failing)):
            return f"over {most:,} {noun}"
    counts = Counter(trait for case in failing for trait in dict(_traits(case)))
    shared = [trait for trait, count in counts.items() if count >= NEARLY_ALL * len(failing)]
    rest = [dict(_traits(case)).keys() for case in others] if shared else []
    for some in chain(combinations(shared, 1), combinations(shared, 2)):
        if not any(own >= set(some) for own in rest):
            return " and ".join(some)
    return ""


def _width(case: Case) -> int:
    rows = case.request.get("samples")
    return len(rows[0]) if rows else 0


def _traits(case: Case) -> Iterator[tuple[str, str]]:
    """Each with what it is about."""
    yield from _bounds(case.size, "samples")
    for name, value in case.request.items():
        if name not in ("id", "op"):
            yield f"a {name}" if name[0] not in "aeiou" else f"an {name}", f"{name} given"
            if not isinstance(value, list | dict):
                yield f"{name} {one_line(str(value), 40)}", name
                if name.startswith("n_") and isinstance(value, int):
                    yield from ((f"{name} over {b}", name) for b in _below(value))
                    if value == case.size:
                        yield f"{name} equal to the number of samples", name
    for name, value in case.expected.items():
        if name.startswith("n_") and name not in case.request and value in (1, case.size):
            yield (
                f"an answer whose {name} is {'1' if value == 1 else 'the number of samples'}",
                name,
            )
    if re.search(rb"\de", msgspec.json.encode(case.request | {"id": ""})):
        yield "numbers written with an exponent", "exponent"
    if case.tie_density:
        yield "tied distances", "ties"
    with suppress(ValueError, TypeError, OverflowError):
        values = np.array(case.request.get("samples", []), dtype=np.float64)
        if values.ndim == 2 and values.size:
            yield from _bounds(values.shape[1], "features")
            yield from _of_values(values)


def _bounds(count: int, noun: str) -> Iterator[tuple[str, str]]:
    yield from ((f"over {bound:,} {noun}", noun) for bound in _below(count))
    yield from (
        (f"at most {bound} {noun}", f"few {noun}") for bound in (4, 3, 2, 1) if count <= bound
    )
    if count % 2:
        yield f"an odd number of {noun}", f"odd {noun}"


def _below(count: int) -> list[int]:
    return [2**power for power in range(ceil(log2(max(count, 1))))]


def _of_values(values: np.ndarray) -> Iterator[tuple[str, str]]:
    sizes = np.abs(values[np.isfinite(values)])
    largest, least = sizes.max(initial=0), sizes[sizes > 0].min(initial=1)
    yield from ((f"values past 2^{p}", "large") for p in _POWERS if largest > 2.0**p)
    yield from ((f"values below 2^-{p}", "small") for p in _POWERS if least < 2.0**-p)
    for trait, holds in (
        ("values that are not whole", (sizes % 1).any()),
        ("negative values", (values < 0).any()),
        ("NaN or infinity", sizes.size < values.size),
        ("duplicate samples", len({row.tobytes() for row in values + 0.0}) < len(values)),
        ("only equal samples", (values == values[0]).all()),
        ("a constant feature", (values == values[0]).all(axis=0).any()),
        ("a sample of zeros", not values.any(axis=1).all()),
        ("a value of zero", not values.all()),
        ("more features than samples", len(values) < values.shape[1]),
        ("as many features as samples", len(values) == values.shape[1]),
    ):
        if holds:
            yield trait, trait
