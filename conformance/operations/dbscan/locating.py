"""The stage at which an answer departs."""

import numpy as np

from conformance.operations.dbscan import DbscanReply
from conformance.operations.dbscan.legality import EQUIVALENCES, find_faults
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.distances import distances_from, samples_of
from conformance.protocol.verdicts import UndecidedError


def locate(case: Case, reply: Answer) -> str:
    answer = typed(reply, DbscanReply)
    if EQUIVALENCES["dbscan"](case, answer):
        return "numbering"
    try:
        stage = next((fault.stage for fault in find_faults(case, answer)), "borders")
        return _behind_the_core(case, answer) if stage == "core" else stage
    except UndecidedError:
        return "neighbourhoods"


def _behind_the_core(case: Case, answer: Answer) -> str:
    """Neighbourhoods are not in the answer, so ask whether the right ones could give its core."""
    request, samples = case.request, samples_of(case.request)
    weights = np.array(request.get("sample_weight", [1] * case.size), dtype=np.float64)
    listed = np.isin(np.arange(case.size), answer["core_sample_indices"])
    rows = (distances_from(samples, request["metric"], i) for i in range(case.size))
    eps, least = request["eps"], request["min_samples"]
    inside, totals = np.array([(weights[r < eps].sum(), weights[r <= eps].sum()) for r in rows]).T
    if np.array_equal(listed, inside >= least):
        return "neighbourhoods"
    off_by_one = any(np.array_equal(listed, totals >= least + step) for step in (-1, 1))
    return "core" if off_by_one or "sample_weight" in request else "neighbourhoods"
