"""Simpler searches: fewer grids, parameters, values and folds, then fewer and plainer samples."""

from collections.abc import Iterator
from typing import Any

from conformance.protocol import shrinking
from conformance.protocol.case import Request
from conformance.protocol.comparison import leaves


def simplifications(request: Request) -> Iterator[Request]:
    for name in request.keys() & {"param_grid", "param_distributions"}:
        yield from (request | {name: smaller} for smaller in _pruned(request[name]))
    table = request.get("test_scores", [[]])
    for fold in range(len(table[0])):
        yield request | {"test_scores": [row[:fold] + row[fold + 1 :] for row in table]}
    yield from shrinking.simplifications(request)


def complexity(request: Request) -> tuple[Any, ...]:
    """Text and booleans count too, since grids hold them."""
    return sum(1 for _ in leaves(request | {"id": ""})), *shrinking.complexity(request)


def _pruned(value: Any) -> Iterator[Any]:
    """Less one item, at any depth."""
    if isinstance(value, list):
        for i, item in enumerate(value):
            yield value[:i] + value[i + 1 :]
            yield from ([*value[:i], smaller, *value[i + 1 :]] for smaller in _pruned(item))
    elif isinstance(value, dict) and "distribution" not in value:
        for name, item in value.items():
            yield {other: value[other] for other in value if other != name}
            yield from (value | {name: smaller} for smaller in _pruned(item))
