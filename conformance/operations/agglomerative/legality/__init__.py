"""Whether an answer is legal, by replaying its merges against each linkage's definition.

This is the judge of the reference too, so nothing here may use `lodestar_ref`.
"""

from functools import lru_cache

import msgspec
import numpy as np

from conformance.operations.agglomerative.legality.cuts import cut_fault
from conformance.operations.agglomerative.legality.graphs import graph_fault
from conformance.operations.agglomerative.legality.merges import merge_fault
from conformance.operations.agglomerative.structure import ClusteringAnswer, read_answer
from conformance.operations.agglomerative.tolerance import height_tolerance
from conformance.protocol.case import Answer, Case, Request, Tolerance


def find_fault(
    request: Request, answer: ClusteringAnswer, tolerance: Tolerance, *, labels: bool = True
) -> str | None:
    """The first thing that makes a well-formed answer illegal, or None if it is legal."""
    problem = {name: request.get(name) for name in ("samples", "linkage", "metric", "connectivity")}
    tree = msgspec.msgpack.encode((problem, answer.children, answer.distances))
    if fault := _tree_fault(tree, tolerance):
        return fault
    if not labels:
        return None
    heights = answer.distances
    in_order = heights if "connectivity" in request else sorted(heights)
    return cut_fault(request, answer, in_order, tolerance)


@lru_cache(maxsize=16)  # Neighbouring cases are mostly cuts of one tree.
def _tree_fault(tree: bytes, tolerance: Tolerance) -> str | None:
    problem, children, heights = msgspec.msgpack.decode(tree)
    with np.errstate(all="ignore"):
        if problem["connectivity"] is not None:
            return graph_fault(problem, children, heights, tolerance)
        return merge_fault(problem, children, heights, tolerance)


def _fault(case: Case, reply: Answer) -> str | None:
    return find_fault(case.request, read_answer(case, reply, True), height_tolerance(case))


FAULTS = {"agglomerative": _fault}
