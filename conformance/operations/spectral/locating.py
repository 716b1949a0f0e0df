"""The stage at which an answer departs. Labels alone cannot tell the first two stages apart."""

import numpy as np

from conformance.operations.spectral import SpectralAnswer
from conformance.operations.spectral.legality import is_same_partition, shape_fault
from conformance.operations.spectral.screening import spectrum_of
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import shaped
from lodestar_ref.spectral.embedding import unscaled


def locate(case: Case, reply: Answer) -> str:
    labels = shaped(reply, SpectralAnswer).labels
    if shape_fault(case, labels) or is_same_partition(labels, case.expected["labels"]):
        return "labels"
    by_k_means = case.request["assign_labels"] == "kmeans"
    return "labels" if by_k_means and _is_local_optimum(case, labels) else "embedding"


def _is_local_optimum(case: Case, labels: list[int]) -> bool:
    """Whether K-means could have stopped here, on the right embedding."""
    _, vectors, roots = spectrum_of(case.request)
    points, (_, members) = unscaled(vectors, roots), np.unique(labels, return_inverse=True)
    centres = np.array([points[members == j].mean(axis=0) for j in range(members.max() + 1)])
    nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    return len(centres) == case.request["n_clusters"] and np.array_equal(nearest, members)
