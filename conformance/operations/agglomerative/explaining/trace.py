"""The reference's steps on one request, recorded by wrapping the steps themselves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from conformance.operations import reference_answer
from conformance.operations.agglomerative.mistakes.slots import tied_nearest
from conformance.protocol.case import Case, Request
from conformance.protocol.substitution import replaced
from lodestar_ref.agglomerative.chain import nearest_neighbour
from lodestar_ref.agglomerative.cut import NodeHeap, split_top
from lodestar_ref.agglomerative.matrix import Clusters, merge
from lodestar_ref.agglomerative.spanning import first_sample, next_sample
from lodestar_ref.common.arrays import Floats

Members = frozenset[int]


class Choice(NamedTuple):
    """One scan for a nearest cluster."""

    tip: int
    chosen: int
    tied: list[int]
    rule: str
    members: dict[int, Members]
    """By slot."""
    distances: dict[int, float]
    """By slot, from the tip."""

    def __str__(self) -> str:
        return (
            f"from slot {self.tip} {braces(self.members[self.tip])} the nearest is slot {self.chosen} "
            f"{braces(self.members[self.chosen])} at {self.distances[self.chosen]!r}: {self.rule}"
        )


class Merge(NamedTuple):
    x: int
    y: int
    kept: int
    members: Members
    choices: list[Choice]
    """The scans since the merge before."""


@dataclass
class Trace:
    merges: list[Merge] = field(default_factory=list)
    """In the order found. Empty under a graph, where that is the order of the rows."""
    heap_steps: list[str] = field(default_factory=list)


def trace_of(request: Request) -> Trace:
    trace, choices = Trace(), []
    members = {slot: frozenset([slot]) for slot in range(len(request["samples"]))}

    def record(row: Floats, tip: int, chosen: int, predecessor: int | None) -> int:
        tied = tied_nearest(row)
        winner = "the chain's predecessor" if chosen == predecessor else "the lowest slot"
        rule = (
            f"slots {_some(tied)} tie, and {winner} wins" if tied[1:] else "it is strictly nearest"
        )
        distances = {slot: float(row[slot]) for slot in sorted(members)}
        choices.append(Choice(tip, chosen, tied, rule, dict(members), distances))
        return chosen

    def record_merge(x: int, y: int, kept: int) -> None:
        members[kept] = members.pop(x) | members.pop(y)
        trace.merges.append(Merge(x, y, kept, members[kept], choices.copy()))
        choices.clear()

    def chain_step(clusters: Clusters, tip: int, predecessor: int) -> int:
        nearest = nearest_neighbour(clusters, tip, predecessor)
        return record(clusters.distances[tip], tip, nearest, predecessor)

    def spanning_step(reach: Floats) -> int:
        """The samples inside count as one cluster, in the slot of the last to join."""
        last = trace.merges[-1].kept if trace.merges else first_sample(len(reach))
        added = record(reach, last, next_sample(reach), None)
        record_merge(last, added, added)
        return added

    def merging(clusters: Clusters, linkage: int, x: int, y: int, kept: int) -> None:
        record_merge(x, y, kept)
        merge(clusters, linkage, x, y, kept)

    def splitting(heap: NodeHeap, left: int, right: int) -> None:
        top = -heap[0][0]
        split_top(heap, left, right)
        nodes = [-int(entry[0]) for entry in heap]
        trace.heap_steps.append(f"split {top}: push {left}, replace the top with {right}: {nodes}")

    wrappers: Any = (
        (nearest_neighbour, chain_step),
        (next_sample, spanning_step),
        (merge, merging),
        (split_top, splitting),
    )
    with np.errstate(all="ignore"), replaced(wrappers):
        reference_answer(request)
    return trace


def describe_trace(case: Case, trace: Trace) -> Iterator[str]:
    if trace.merges:
        yield from ["", "Finding the merges (slot i starts with sample i):"]
    for number, step in enumerate(trace.merges):
        yield from (f"  {choice}" for choice in step.choices)
        yield f"  merge {number}: slots {step.x} and {step.y} into slot {step.kept}"
    yield from [
        "",
        "The tree (sorted by height, stably):"
        if trace.merges
        else "The tree (in the order merged):",
    ]
    for row, (pair, height) in enumerate(
        zip(case.expected["children"], case.expected["distances"], strict=True)
    ):
        yield f"  row {row}: {pair} at {height!r} makes node {case.size + row}"
    yield from describe_cut(case, trace)


def describe_cut(case: Case, trace: Trace) -> Iterator[str]:
    k = case.expected["n_clusters"]
    yield from ["", f"The cut into {k}:"]
    if "distance_threshold" in case.request:
        yield f"  {k - 1} of the heights are at or above {case.request['distance_threshold']!r}"
    if k > 1 and not trace.heap_steps:
        yield "  merging stopped early, so the clusters are numbered by rising top node"
        return
    yield f"  the heap starts as [{2 * case.size - 2}]"
    yield from (f"  {step}" for step in trace.heap_steps)
    yield "  each node's position in the heap is its cluster's label"


def braces(members: Members | Sequence[int]) -> str:
    return f"{{{_some(sorted(members))}}}"


def _some(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:8])) + f" and {len(numbers) - 8} more" * (len(numbers) > 8)
