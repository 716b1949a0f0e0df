"""Simpler requests, with their graph renumbered and their cut aimed again."""

from collections.abc import Iterator
from math import inf, nextafter
from typing import Any

from conformance.operations import trusted_answer
from conformance.protocol.case import Request
from conformance.protocol.shrinking import (
    FEW,
    fewer_features,
    fewer_rows,
    plainer_values,
    value_complexity,
    with_rows,
)


def complexity(request: Request) -> tuple[Any, ...]:
    rows, threshold = request["samples"], request.get("distance_threshold")
    values = [value for row in rows for value in row]
    return (
        len(rows),
        len(rows[0]),
        len(request.get("connectivity", ())),
        *value_complexity(values),
        sum(isinstance(value, float) for value in values),
        (0, request["n_clusters"]) if threshold is None else (len(repr(threshold)), threshold),
    )


def simplifications(request: Request) -> Iterator[Request]:
    edges = request.get("connectivity")
    bare = {name: value for name, value in request.items() if name != "connectivity"}
    for kept in fewer_rows(len(request["samples"]), least=2):
        smaller, place = with_rows(bare, kept), {row: new for new, row in enumerate(kept)}
        if edges is not None:
            smaller["connectivity"] = [
                [place[i], place[j]] for i, j in edges if i in place and j in place
            ]
        yield smaller
    yield from (request | fewer for fewer in fewer_features(bare))
    for e in range(len(edges)) if edges else ():
        yield request | {
            "connectivity": [*request["connectivity"][:e], *request["connectivity"][e + 1 :]]
        }
    yield from (request | {"samples": rows} for rows in plainer_values(request["samples"]))


def retuned(changed: Request, original: Request) -> Iterator[Request]:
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
    heights = trusted_answer(changed).get("distances", []) if can_move else []
    for height in dict.fromkeys(filter(None, heights)):
        yield from (uncut | {"distance_threshold": t} for t in (height, nextafter(height, inf)))
