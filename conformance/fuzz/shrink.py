"""Make a failing request as small and plain as it can be while it still fails."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, islice
from math import gcd, inf, nextafter
from typing import Any

import msgspec

from conformance.cases.model import Request
from conformance.operations import reference_answer

Rows = list[list[float]]
FirstFailing = Callable[[Sequence[Request]], int | None]
"""The position of the first request that still fails."""

AT_ONCE = 64
"""Candidates for one round trip to the adapter."""
FEW = 10
"""Up to this many rows, two are also removed together, since ties often need both gone."""


def shrink(request: Request, first_failing: FirstFailing) -> Request:
    """Ends when no single step keeps it failing. Each step is strictly simpler, so it does end."""
    start = 0
    while True:
        # Going on from the last success spares retrying all that failed before it.
        candidates, found = _simpler_than(request, start), None
        while found is None and (batch := list(islice(candidates, AT_ONCE))):
            found = first_failing([candidate for _, candidate in batch])
        if found is not None:
            start, request = batch[found]
        elif start:
            start = 0
        else:
            return request | {"samples": [[*map(_whole, row)] for row in request["samples"]]}


def complexity(request: Request) -> tuple[Any, ...]:
    rows = request["samples"]
    values = [value for row in rows for value in row]
    threshold = request.get("distance_threshold")
    return (
        len(rows),
        len(rows[0]),
        len(request.get("connectivity", ())),
        sum(len(repr(value)) for value in values if value % 1),
        sum(abs(int(value)) for value in values),
        sum(value < 0 for value in values),
        (0, request["n_clusters"]) if threshold is None else (len(repr(threshold)), threshold),
    )


def _simpler_than(request: Request, start: int) -> Iterator[tuple[int, Request]]:
    """Each with the number of the change that made it, from `start` on."""
    bar, tried = complexity(request), set()
    for number, changed in islice(enumerate(chain([request], _reshaped(request))), start, None):
        for candidate in _with_cuts(changed, request):
            key = msgspec.json.encode(candidate)
            if key not in tried and complexity(candidate) < bar:
                tried.add(key)
                yield number, candidate


def _reshaped(request: Request) -> Iterator[Request]:
    rows: Rows = request["samples"]
    n, square = len(rows), request["metric"] == "precomputed"
    for dropped in _row_sets(n):
        kept = [i for i in range(n) if i not in dropped]
        smaller = request | {
            "samples": [[rows[i][j] for j in kept] if square else rows[i] for i in kept]
        }
        if "connectivity" in request:
            edges = (edge for edge in request["connectivity"] if not set(edge) & set(dropped))
            smaller["connectivity"] = [[kept.index(i), kept.index(j)] for i, j in edges]
        yield smaller
    for f in range(len(rows[0])) if len(rows[0]) > 1 and not square else ():
        yield request | {"samples": [[*row[:f], *row[f + 1 :]] for row in rows]}
    for e in range(len(edges := request.get("connectivity", []))):
        yield request | {"connectivity": edges[:e] + edges[e + 1 :]}
    for plainer in _plainer_values(rows):
        yield request | {"samples": plainer}


def _row_sets(n: int) -> Iterator[Sequence[int]]:
    width = n // 2
    while width and n - width >= 2:
        yield from (range(start, start + width) for start in range(0, n, width))
        width //= 2
    if 4 <= n <= FEW:
        yield from combinations(range(n), 2)


def _plainer_values(rows: Rows) -> Iterator[Rows]:
    """First all values at once, which keeps ties; then one at a time."""
    values = sorted({value for row in rows for value in row})
    lows = [min(column) for column in zip(*rows, strict=True)]
    rank = {value: place for place, value in enumerate(values)}
    divisor = gcd(*map(int, values)) or 1
    yield [[_whole(value - low) for value, low in zip(row, lows, strict=True)] for row in rows]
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
        yield [[_whole(change(value)) for value in row] for row in rows]
    for i, row in enumerate(rows):
        for f, value in enumerate(row):
            for plainer in _towards_zero(value):
                yield [*rows[:i], [*row[:f], _whole(plainer), *row[f + 1 :]], *rows[i + 1 :]]


def _towards_zero(value: float) -> Iterator[float]:
    """A large value loses digits or a share of its size. By ones, it would creep down for ever."""
    whole = int(value)
    yield from (0, 1, abs(value), whole, int(whole / 10), int(whole / 2))
    if value % 1:
        yield from (float(f"{value:.{digits}g}") for digits in (1, 3, 8))
    sign, text = -1 if value < 0 else 1, str(abs(whole))
    yield from (sign * int(text[:kept].ljust(len(text), "0")) for kept in (1, 3, 8))
    if 0 < abs(whole) <= 100:
        yield whole - sign


def _whole(value: float) -> float:
    return int(value) if value % 1 == 0 and abs(value) < 2**53 else float(value)


def _with_cuts(changed: Request, original: Request) -> Iterator[Request]:
    """A cut that mattered in the old tree has to be aimed again in the new one."""
    uncut = {
        name: v for name, v in changed.items() if name not in ("n_clusters", "distance_threshold")
    }
    n = len(changed["samples"])
    if "n_clusters" in original:
        k, fewer = original["n_clusters"], len(original["samples"]) - n
        counts = range(1, k) if changed is original else (min(k, n), max(k - fewer, 1))
        yield from (uncut | {"n_clusters": count} for count in counts)
        return
    yield changed
    if changed is original:
        yield from (uncut | {"n_clusters": count} for count in range(1, n + 1))
        yield from (
            uncut | {"distance_threshold": t}
            for t in (0.0, 1.0, round(changed["distance_threshold"], 0))
        )
    can_move = n <= FEW and (
        n < len(original["samples"]) or n * len(changed["samples"][0]) <= 2 * FEW
    )
    heights = reference_answer(changed).get("distances", []) if can_move else []
    for height in dict.fromkeys(filter(None, heights)):
        yield from (uncut | {"distance_threshold": t} for t in (height, nextafter(height, inf)))
