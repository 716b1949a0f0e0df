"""Which candidates a grid or a sample may hold, in whatever order."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import Any

from conformance.operations.search import ROUNDING, Candidate
from conformance.protocol.case import Request
from conformance.text import counted

Space = dict[str, Any]
"""By parameter, a list or a distribution, as a request spells them."""


def spaces_of(request: Request) -> list[Space]:
    return list(request.get("param_grid") or request.get("param_distributions") or [])


def kinds_of(spaces: list[Space]) -> set[str]:
    """The names of the distributions among them."""
    return {v["distribution"] for one in spaces for v in one.values() if isinstance(v, dict)}


def as_key(candidate: Candidate) -> frozenset[Any]:
    return frozenset(candidate.items())


def same_candidates(first: Any, second: Any) -> bool:
    return Counter(map(as_key, first)) == Counter(map(as_key, second))


def candidate_faults(spaces: list[Space], params: list[Candidate], count: int) -> Iterator[str]:
    """From lists alone, a candidate may come only as often as the grids hold it."""
    if len(params) != count:
        yield f"params has {counted(len(params), 'candidate')}, expected {count:,}"
    may_repeat, seen = bool(kinds_of(spaces)), Counter[frozenset[Any]]()
    for index, candidate in enumerate(params):
        ways = sum(_ways(space, candidate) for space in spaces)
        seen[as_key(candidate)] += 1
        if not ways:
            yield f"params[{index}] is {candidate}, which the request does not allow"
        if seen[as_key(candidate)] > ways and not may_repeat:
            yield f"params[{index}] repeats {candidate}, though lists are used without replacement"


def _ways(space: Space, candidate: Candidate) -> int:
    if space.keys() != candidate.keys():
        return 0
    return prod(_ways_to(candidate[name], values) for name, values in space.items())


def _ways_to(value: Any, values: Any) -> int:
    if isinstance(values, list):
        return values.count(value)
    if isinstance(value, str | bool):
        return 0
    if values["distribution"] == "randint":
        return int(value % 1 == 0 and values["low"] <= value < values["high"])
    low, high = bounds_of(values)
    return int(low - abs(low) * ROUNDING.relative <= value <= high + abs(high) * ROUNDING.relative)


def bounds_of(values: dict[str, Any]) -> tuple[float, float]:
    if values["distribution"] == "uniform":
        return values["loc"], values["loc"] + values["scale"]
    return values["a"], values["b"]
