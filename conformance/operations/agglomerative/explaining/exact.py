"""The distance between two clusters with 100 digits in place of 16, to tell true ties from rounding."""

from decimal import Decimal, localcontext

from conformance.operations.agglomerative.legality.graphs import bridge_choices
from conformance.operations.agglomerative.structure import Children
from conformance.operations.agglomerative.tolerance import height_tolerance
from conformance.protocol.case import Case

DIGITS = 100
Point = list[Decimal]


def exact_order(case: Case, merges: Children, first: list[int], second: list[int]) -> int | None:
    """-1, 0 or 1 as the first pair of nodes is nearer than, as near as, or farther than the second.

    None if no edge joins one of the pairs.
    """
    with localcontext(prec=DIGITS):
        geometry = _Geometry(case, merges)
        a, b = geometry.apart(*first), geometry.apart(*second)
        if a is None or b is None:
            return None
        return 0 if abs(a - b) <= max(abs(a), abs(b)).scaleb(20 - DIGITS) else 1 if a > b else -1


class _Geometry:
    def __init__(self, case: Case, merges: Children) -> None:
        self._request, self._merges = case.request, merges
        self._points = [[Decimal(float(value)) for value in row] for row in case.request["samples"]]
        self._members = [[i] for i in range(case.size)]
        for left, right in merges:
            self._members.append(self._members[left] + self._members[right])
        self._edges = None
        if "connectivity" in case.request:
            bridges = [
                choices[0] for choices in bridge_choices(case.request, height_tolerance(case))
            ]
            self._edges = {frozenset(edge) for edge in [*case.request["connectivity"], *bridges]}

    def apart(self, a: int, b: int) -> Decimal | None:
        linked = self._linked(a, b)
        if linked is None or self._request["linkage"] != "ward":
            return linked
        x, y = len(self._members[a]), len(self._members[b])
        return (
            2 * _length(self._centroid(a), self._centroid(b), "sqeuclidean") * x * y / (x + y)
        ).sqrt()

    def _linked(self, a: int, b: int) -> Decimal | None:
        older, newer = sorted((a, b))
        if newer < len(self._points):
            if self._edges is not None and frozenset((a, b)) not in self._edges:
                return None
            if self._request["metric"] == "precomputed":
                return (
                    self._points[older][newer]
                    if self._edges is None
                    else self._points[newer][older]
                )
            return _length(self._points[a], self._points[b], self._request["metric"])
        parts = []
        for side in self._merges[newer - len(self._points)]:
            if (length := self._linked(side, older)) is not None:
                parts.append((length, len(self._members[side])))
        if not parts or self._request["linkage"] != "average":
            return (
                (max if self._request["linkage"] == "complete" else min)(parts)[0]
                if parts
                else None
            )
        return _total([length * size for length, size in parts]) / sum(size for _, size in parts)

    def _centroid(self, node: int) -> Point:
        columns = zip(*(self._points[i] for i in self._members[node]), strict=True)
        return [_total(list(column)) / len(column) for column in columns]


def _total(terms: list[Decimal]) -> Decimal:
    return sum(terms, Decimal(0))


def _length(a: Point, b: Point, metric: str) -> Decimal:
    pairs = list(zip(a, b, strict=True))
    gaps = [abs(x - y) for x, y in pairs]
    match metric:
        case "manhattan" | "cityblock" | "l1":
            return _total(gaps)
        case "chebyshev":
            return max(gaps)
        case "hamming":
            return Decimal(sum(map(bool, gaps))) / len(gaps)
        case "jaccard":
            either = sum(bool(x or y) for x, y in pairs)
            return Decimal(sum(bool(x) != bool(y) for x, y in pairs)) / max(either, 1)
        case "correlation":
            first, second = ([v - _total(row) / len(row) for v in row] for row in (a, b))
            return _length(first, second, "cosine")
        case "cosine":
            norms = _total([x * x for x in a]) * _total([y * y for y in b])
            return 1 - _total([x * y for x, y in pairs]) / norms.sqrt()
    squares = _total([gap * gap for gap in gaps])
    return squares if metric == "sqeuclidean" else squares.sqrt()
