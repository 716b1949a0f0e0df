"""DBSCAN's steps in words, and where an answer leaves them."""

from collections.abc import Iterable, Iterator

import numpy as np

from conformance.operations.dbscan import NOISE, DbscanReply
from conformance.operations.dbscan.legality import find_faults
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.verdicts import UndecidedError
from conformance.text import one_line
from lodestar_ref.common.space import as_space, reduced, reduced_distances
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.dbscan.clusters import neighbourhood, total_weight


def steps(case: Case) -> Iterator[str]:
    labels, core = case.expected["labels"], case.expected["core_sample_indices"]
    yield from ["", "Neighbourhoods:"]
    yield from _samples(case, range(case.size))
    yield from ["", "Clusters, each grown in full from its lowest core sample:"]
    for label in sorted(set(labels) - {NOISE}):
        members = [i for i in range(case.size) if labels[i] == label]
        inner, border = ([i for i in members if (i in core) == kind] for kind in (True, False))
        yield f"  {label}: core {_listed(inner)}; border {_listed(border)}"
    yield f"  noise: {_listed(i for i in range(case.size) if labels[i] == NOISE)}"


def difference(case: Case, reply: Answer) -> Iterator[str]:
    answer, golden = typed(reply, DbscanReply), case.expected["labels"]
    try:
        fault = next(find_faults(case, answer), None)
    except UndecidedError:
        return
    if fault:
        yield from ["", f"The first fault: {fault.reason}."]
        yield from _samples(case, fault.samples)
    elif answer["labels"] != golden:
        renamed = {golden[i]: answer["labels"][i] for i in case.expected["core_sample_indices"]}
        yield ""
        if any(old != new for old, new in renamed.items()):
            yield "scikit-learn numbers the clusters from 0, by their lowest core sample."
        labels = enumerate(zip(golden, answer["labels"], strict=True))
        if moved := [i for i, (old, new) in labels if renamed.get(old, NOISE) != new]:
            yield "These border samples join another cluster than the lowest that reaches them:"
            yield from _samples(case, moved)


def _samples(case: Case, chosen: Iterable[int]) -> Iterator[str]:
    request, labels = case.request, case.expected["labels"]
    space, eps = as_space(request["samples"], request["metric"]), request["eps"]
    weights = weights_or_ones(request.get("sample_weight"), case.size)
    core = set(case.expected["core_sample_indices"])
    any_at_eps = False
    for i in chosen:
        near = neighbourhood(space, eps, i)
        at_eps = np.flatnonzero(reduced_distances(space, i) == reduced(eps, space.metric))
        any_at_eps |= bool(len(at_eps))
        marked = _listed(f"{j}{'*' * (j in at_eps)}" for j in near)
        kind = "core" if i in core else "noise" if labels[i] == NOISE else "border"
        weight = f"{total_weight(weights, near):g} of the {request['min_samples']} needed"
        reaching = sorted({labels[j] for j in near if j in core})
        contest = f"; between clusters {_listed(reaching)}" * (len(reaching) > 1)
        yield f"  sample {i} is {kind}: its neighbours {marked} weigh {weight}{contest}"
    if any_at_eps:
        yield "  (a * marks a distance of exactly eps)"


def _listed(items: Iterable[object]) -> str:
    return one_line(", ".join(map(str, items)), 120) or "none"
