"""The stage at which one answer departs, where the port is not probed: under a graph, and in `fuzz`."""

from conformance.operations.agglomerative.probing.questions import heights_of
from conformance.operations.agglomerative.tolerance import height_tolerance
from conformance.protocol.case import Answer, Case


def locate(case: Case, answer: Answer) -> str:
    """Last bits move with the order of the merges too, so alone they do not tell of the update."""
    golden, heights = case.expected, heights_of(answer) or []
    if answer.get("children") != golden["children"] or len(heights) != len(golden["distances"]):
        return "search"
    if not all(map(height_tolerance(case).allows, heights, golden["distances"])):
        return "update"
    if heights != golden["distances"] and not case.tolerance:
        return "update" if "connectivity" in case.request else "search"
    return "labels" if answer.get("n_clusters") == golden["n_clusters"] else "cut"
