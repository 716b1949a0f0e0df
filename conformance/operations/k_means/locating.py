"""The stage at which one answer departs, as far as its final state can tell."""

import numpy as np

from conformance.operations.k_means import MINI, TOLERANCE, KMeansReply
from conformance.operations.k_means.ties import TieFinder, squares_to
from conformance.operations.k_means.trace import trace_of
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import mismatches, typed
from lodestar_ref.common.arrays import Floats
from lodestar_ref.k_means import update

NEARLY = 1e-5
"""Centres this near, as a share of their size, were rounded rather than computed otherwise."""


def locate(case: Case, reply: Answer) -> str:
    request, tolerance = case.request, case.tolerance or TOLERANCE
    answer, golden = (typed(side, KMeansReply) for side in (reply, case.expected))
    wrong = {one.field for one in mismatches(answer, golden) if not one.within(tolerance)}
    centres, labels = centres_of(case, answer), answer["labels"]
    if centres is None or len(labels) != case.size or not {*labels} <= {*range(len(centres))}:
        return "printing"
    if "cluster_centers" not in wrong:
        if "labels" in wrong:
            return "assignment" if _takes_nearest(case, centres, labels) else "stopping"
        return "inertia" if wrong == {"inertia"} else "stopping"
    if np.allclose(centres, golden["cluster_centers"], NEARLY, NEARLY):
        return "update" if "inertia" in wrong or (centres != centres.round(9)).any() else "printing"
    if request["op"] == MINI:
        return "batches"
    if _is_another_round(case, centres):
        return "stopping"
    if isinstance(request["init"], str):
        return "seeding"
    trace = trace_of(request)
    if any(call.step is update.fill_empty_clusters for call in trace):
        return "empty-clusters"
    if any(TieFinder(request).ties(trace)):
        return "assignment"
    return "assignment" if "labels" in wrong and "sample_weight" not in request else "update"


def centres_of(case: Case, answer: Answer) -> Floats | None:
    """None unless they have the golden shape."""
    lengths = ([*map(len, side["cluster_centers"])] for side in (answer, case.expected))
    same = next(lengths) == next(lengths)
    return np.array(answer["cluster_centers"], dtype=np.float64) if same else None


def _takes_nearest(case: Case, centres: Floats, labels: list[int]) -> bool:
    squares = squares_to(np.array(case.request["samples"], dtype=np.float64), centres)
    return np.allclose(squares[np.arange(len(labels)), labels], squares.min(axis=1))


def _is_another_round(case: Case, centres: Floats) -> bool:
    origin = np.mean(case.request["samples"], axis=0)
    trace = trace_of(case.request | {"tol": 0.0, "max_iter": 300})
    rounds = (call.result for call in trace if call.step is update.moved_centres)
    return any(np.allclose(moved, centres - origin, atol=1e-12) for moved in rounds)
