"""Simpler forms of a request: fewer rows, features and options, and plainer values."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import gcd
from typing import Any

from conformance.protocol.case import Request, size_of
from conformance.protocol.comparison import leaves

Table = list[list[float]]

FEW = 10
"""Up to this many rows, two are also removed together, since ties often need both gone."""


def complexity(request: Request) -> tuple[Any, ...]:
    """Shrinking takes only steps that lower this, and so it ends."""
    values = [value for value in leaves(request) if type(value) in (int, float)]
    return size_of(request), len(values), len(request), *value_complexity(values)


def value_complexity(values: Sequence[float]) -> tuple[int, int, int]:
    return (
        sum(len(repr(value)) for value in values if value % 1),
        sum(abs(int(value)) for value in values),
        sum(value < 0 for value in values),
    )


def simplifications(request: Request) -> Iterator[Request]:
    """Some will be refused or break the protocol, and are then passed over."""
    for kept in fewer_rows(size_of(request)):
        yield with_rows(request, kept)
    yield from fewer_features(request)
    for name, value in request.items():
        if name not in ("id", "op"):
            yield {other: request[other] for other in request if other != name}
            yield from (request | {name: plainer} for plainer in _plainer(value))


def fewer_rows(n: int, least: int = 1) -> Iterator[list[int]]:
    """The rows to keep, with the largest cuts first."""
    cuts: list[Sequence[int]] = []
    width = n // 2
    while width and n - width >= least:
        cuts += (range(start, start + width) for start in range(0, n, width))
        width //= 2
    if least + 2 <= n <= FEW:
        cuts += combinations(range(n), 2)
    return ([i for i in range(n) if i not in dropped] for dropped in cuts)


def with_rows(request: Request, rows: Sequence[int]) -> Request:
    """Takes those rows of every field that has an item for each sample."""
    n = size_of(request)
    taken = {
        name: [value[i] for i in rows]
        for name, value in request.items()
        if isinstance(value, list) and len(value) == n
    }
    if _is_square(request):
        taken["samples"] = [[row[j] for j in rows] for row in taken["samples"]]
    return request | taken | ({"n_samples": len(rows)} if "n_samples" in request else {})


def fewer_features(request: Request) -> Iterator[Request]:
    """Drops a column of every table that is as wide as the samples."""
    width = len(request["samples"][0]) if request.get("samples") else 0
    tables = [
        name for name, value in request.items() if _is_table(value) and len(value[0]) == width
    ]
    for f in range(width) if width > 1 and not _is_square(request) else ():
        yield request | {t: [[*row[:f], *row[f + 1 :]] for row in request[t]] for t in tables}


def plainer_values(rows: Table) -> Iterator[Table]:
    """First all values at once, which keeps ties; then one at a time."""
    values = sorted({value for row in rows for value in row})
    lows = [min(column) for column in zip(*rows, strict=True)]
    rank = {value: place for place, value in enumerate(values)}
    divisor = gcd(*map(int, values)) or 1
    yield [[whole(value - low) for value, low in zip(row, lows, strict=True)] for row in rows]
    wholesale: list[Callable[[float], float]] = [
        rank.__getitem__,
        lambda value: int(value) // divisor,
        lambda value: round(value),
        lambda value: round(value * 10),
        lambda value: round(value, 1),
        lambda value: int(value / 1000),
        lambda value: int(value / 2),
    ]
    for change in wholesale:
        yield [[whole(change(value)) for value in row] for row in rows]
    for i, row in enumerate(rows):
        for f, value in enumerate(row):
            for plainer in _towards_zero(value):
                yield [*rows[:i], [*row[:f], whole(plainer), *row[f + 1 :]], *rows[i + 1 :]]


def whole(value: float) -> float:
    return int(value) if value % 1 == 0 and abs(value) < 2**53 else float(value)


def _plainer(value: Any) -> Iterator[Any]:
    if _is_table(value):
        yield from plainer_values(value)
    elif isinstance(value, list) and _is_table([value]):
        yield from ([row[0] for row in rows] for rows in plainer_values([[v] for v in value]))
    elif type(value) in (int, float):
        yield from map(type(value), _towards_zero(value))


def _is_table(value: Any) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(row, list) and len(row) == len(value[0]) for row in value)
        and {type(v) for row in value for v in row} in ({int}, {float}, {int, float})
        and all(abs(v) < 1e300 for row in value for v in row)
    )


def _is_square(request: Request) -> bool:
    return "precomputed" in (value for value in request.values() if isinstance(value, str))


def _towards_zero(value: float) -> Iterator[float]:
    """A large value loses digits or a share of its size. By ones, it would creep down for ever."""
    integer = int(value)
    yield from (0, 1, abs(value), integer, int(integer / 10), int(integer / 2))
    if value % 1:
        yield from (float(f"{value:.{digits}g}") for digits in (1, 3, 8))
    sign, text = -1 if value < 0 else 1, str(abs(integer))
    yield from (sign * int(text[:kept].ljust(len(text), "0")) for kept in (1, 3, 8))
    if 0 < abs(integer) <= 100:
        yield integer - sign
