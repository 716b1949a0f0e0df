"""Which of the tied bridges a port took, worked out from its own merges.

Sixteen samples can be bridged in a hundred million ways, so they are not tried in turn. An edge
bears only on the links between the two sides of the one merge that joins its ends. Each merge is
thus a constraint on a few choices: it must be as long as its height, and no link that led to it may
be shorter than a merge made while that link stood.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, product
from math import inf

from conformance.operations.agglomerative.legality.cluster_graph import ClusterGraph
from conformance.operations.agglomerative.legality.definitions import Array, distances_from
from conformance.operations.agglomerative.structure import Children
from conformance.protocol.case import Request, Tolerance
from conformance.protocol.verdicts import UndecidedError

Edge = tuple[int, int]
Options = list[frozenset[int]]
"""For each two components, which of their nearest pairs may still be the bridge."""

BUDGET = 5_000_000
"""Links evaluated before the search gives up."""


@dataclass(eq=False)
class Link:
    """Between two clusters: one edge, or the links of the two halves of one of the clusters."""

    length: float = 0.0
    bridge: tuple[int, int] | None = None
    """For an edge that is there only if it is chosen: which two components, and which pair."""
    parts: list[tuple["Link", int]] = field(default_factory=list)
    """Each with the size of its half."""
    least: float = -inf

    @property
    def is_open(self) -> bool:
        return bool(self.bridge or self.parts)


@dataclass(frozen=True)
class Constraint:
    links: list[Link]
    """Parts first, and last the link that merged."""
    low: float
    high: float

    @cached_property
    def choices(self) -> dict[int, set[int]]:
        """For each two components, their nearest pairs that bear on this merge."""
        found = defaultdict(set)
        for choice, pair in (link.bridge for link in self.links if link.bridge):
            found[choice].add(pair)
        return found


def choose_bridges(
    problem: Request,
    points: Array,
    choices: list[list[Edge]],
    tree: tuple[Children, list[float]],
    tolerance: Tolerance,
) -> list[Edge] | None:
    """Bridges under which no tied bridge is at fault, or None if there are none."""
    search = _Search(problem["linkage"], [*_constraints(problem, points, choices, tree, tolerance)])
    options = search.solve([frozenset(range(len(pairs))) for pairs in choices])
    if options is None:
        return None
    return [pairs[min(left)] for pairs, left in zip(choices, options, strict=True)]


def _constraints(
    problem: Request,
    points: Array,
    choices: list[list[Edge]],
    tree: tuple[Children, list[float]],
    tolerance: Tolerance,
) -> Iterator[Constraint]:
    linkage, n = problem["linkage"], len(points)
    edges = dict.fromkeys((i, j) for i, j in problem["connectivity"] if i != j) | {
        edge: (c, k) if pairs[1:] else None
        for c, pairs in enumerate(choices)
        for k, edge in enumerate(pairs)
    }
    links, sizes = _edge_links(problem, points, edges), [1] * n
    # Ward's distance owes nothing to the edges, which only allow a merge.
    ward = ClusterGraph(points, linkage, problem["metric"], edges) if linkage == "ward" else None
    peaks: list[int] = []
    for row, ((a, b), height) in enumerate(zip(*tree, strict=True)):
        if b not in links[a]:
            return
        while peaks and tree[1][peaks[-1]] <= height:
            peaks.pop()
        peaks.append(row)
        for side, other in [*product([a], links[a]), *product([b], links[b])]:
            older, newer = sorted((side, other))
            if (link := links[newer][older]).is_open:
                highest = tree[1][peaks[bisect_left(peaks, newer - n + 1)]]
                least = highest - tolerance.slack(highest)
                if ward:
                    least = inf if (ward.apart(side, other) or 0.0) < least else -inf
                link.least = max(link.least, least)
        if (merged := links[max(a, b)][min(a, b)]).is_open:
            slack = inf if ward else tolerance.slack(height)
            yield Constraint(_parts_first(merged), height - slack, height + slack)
        _merge(links, sizes, a, b, linkage)
        if ward:
            ward.merge(a, b)


def _edge_links(
    problem: Request, points: Array, edges: dict[Edge, tuple[int, int] | None]
) -> list[dict[int, Link]]:
    links: list[dict[int, Link]] = [{} for _ in points]
    for (i, j), bridge in edges.items():
        there, back = (
            distances_from(points, problem["metric"], *e)[0] for e in ((i, [j]), (j, [i]))
        )
        if there == back or problem["linkage"] == "single":
            links[i][j] = links[j][i] = Link(min(there, back), bridge)
        else:  # A precomputed matrix that is not symmetric.
            links[i][j], links[j][i] = Link(there, bridge), Link(back, bridge)
            newer, older = max(i, j), min(i, j)
            links[older][newer].parts = [(links[newer][older], 0)] * bool(bridge)
    return links


def _merge(links: list[dict[int, Link]], sizes: list[int], a: int, b: int, linkage: str) -> None:
    joined = {}
    for other in (links[a].keys() | links[b].keys()) - {a, b}:
        parts = [(links[side][other], sizes[side]) for side in (a, b) if other in links[side]]
        if len(parts) == 1:
            link = parts[0][0]
        elif any(part.is_open for part, _ in parts):
            link = Link(parts=parts)
        else:
            link = Link(_combined(linkage, [(part.length, size) for part, size in parts]))
        links[other].pop(a, None)
        links[other].pop(b, None)
        joined[other] = links[other][len(links)] = link
    links[a] = links[b] = {}
    links.append(joined)
    sizes.append(sizes[a] + sizes[b])


def _combined(linkage: str, parts: list[tuple[float, int]]) -> float:
    (x, x_size), (y, y_size) = parts
    if linkage == "average":
        return (x * x_size + y * y_size) / (x_size + y_size)
    return max(x, y) if linkage == "complete" else min(x, y)


def _parts_first(link: Link) -> list[Link]:
    found = [link]
    for one in found:
        found += (part for part, _ in one.parts)
    return found[::-1]


class _Search:
    """Backtracking that strikes out what cannot hold, and starts where it has most often failed."""

    def __init__(self, linkage: str, constraints: list[Constraint]) -> None:
        self._linkage, self._constraints, self._work = linkage, constraints, 0
        self._bearing: defaultdict[int, list[int]] = defaultdict(list)
        for number, constraint in enumerate(constraints):
            for choice in constraint.choices:
                self._bearing[choice].append(number)
        self._failures: Counter[int] = Counter()

    def solve(self, options: Options) -> Options | None:
        """An early guess can be a dead end, so the search starts over, each time more patiently."""
        if not self._narrow(options, set(range(len(self._constraints)))):
            return None
        for attempt in count():
            waiting, failures = [(options.copy(), set[int]())], 0
            while waiting and failures < 10 * 1.3**attempt:
                narrowed, changed = waiting.pop()
                if not self._narrow(narrowed, changed):
                    failures += 1
                elif branches := self._branches(narrowed, attempt):
                    waiting += branches
                else:
                    return narrowed
            if not waiting:
                break
        return None

    def _branches(self, options: Options, attempt: int) -> list[tuple[Options, set[int]]]:
        if not (undecided := [c for c in self._bearing if len(options[c]) > 1]):
            return []
        choice = max(undecided, key=lambda c: (1 + self._failures[c]) / len(options[c]))
        guess = frozenset([sorted(options[choice])[attempt * (choice + 1) % len(options[choice])]])
        return [
            ([*options[:choice], left, *options[choice + 1 :]], set(self._bearing[choice]))
            for left in (options[choice] - guess, guess)
        ]

    def _narrow(self, options: Options, changed: set[int]) -> bool:
        while changed:
            constraint = self._constraints[changed.pop()]
            holds = self._may_hold(constraint, options)
            for choice, here in constraint.choices.items():
                if holds and len(before := options[choice]) > 1 and before & here:
                    kept: frozenset[int] = frozenset()
                    for some in filter(None, [before - here, *({pair} for pair in before & here)]):
                        options[choice] = frozenset(some)
                        kept |= some if self._may_hold(constraint, options) else set()
                    options[choice], holds = kept, bool(kept)
                    changed.update(self._bearing[choice] if kept != before else ())
            if not holds:
                self._failures.update(constraint.choices.keys())
                return False
        return True

    def _may_hold(self, constraint: Constraint, options: Options) -> bool:
        """From each link's range of lengths if it is there, and whether it may be absent."""
        self._work += len(constraint.links)
        if self._work > BUDGET:
            raise UndecidedError("its graph has too many tied bridges")
        known: dict[Link, tuple[float, float, bool]] = {}
        for link in constraint.links:
            low, high, absent = link.length, link.length, False
            if link.bridge:
                left = options[link.bridge[0]]
                absent = left != {link.bridge[1]}
                barred = link.parts and known[link.parts[0][0]][0] == inf
                low = inf if link.bridge[1] not in left or barred else low
            elif link.parts:
                low, high, absent = self._joined(
                    [(*known[part], size) for part, size in link.parts]
                )
            low = max(low, link.least)
            if low > high:
                if not absent:
                    return False
                low, high = inf, -inf
            known[link] = low, high, absent
        return low <= min(high, constraint.high) and high >= constraint.low

    def _joined(self, parts: list[tuple[float, float, bool, int]]) -> tuple[float, float, bool]:
        (x_low, x_high, x_absent, x_size), (y_low, y_high, y_absent, y_size) = parts
        low, high = inf, -inf
        if x_low <= x_high and y_low <= y_high:
            low = _combined(self._linkage, [(x_low, x_size), (y_low, y_size)])
            high = _combined(self._linkage, [(x_high, x_size), (y_high, y_size)])
        if y_absent:
            low, high = min(low, x_low), max(high, x_high)
        if x_absent:
            low, high = min(low, y_low), max(high, y_high)
        return low, high, x_absent and y_absent
