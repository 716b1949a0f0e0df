"""`fit` by spectral clustering."""

import numpy as np

from conformance.operations.spectral import FAMILY
from conformance.operations.spectral.reference import ANSWERS
from conformance.operations.spectral.screening import GAP, is_robust
from conformance.protocol.case import Request
from conformance.protocol.fitting import Fit
from conformance.text import counted
from lodestar_ref.spectral import embedding
from lodestar_ref.spectral.clustering import affinity_matrix

MOST_ROWS = 10_000
"""Several matrices of every pair are held, 800 MB each at this size."""
MOST_SCREENED = 2_000
"""Screening finds every eigenvalue, in a time that grows as the cube of the rows."""
IDLE = {
    ("affinity", "precomputed"): "gamma",
    ("assign_labels", "cluster_qr"): "n_init",
    ("assign_labels", "discretize"): "n_init",
}
"""The option to which a choice leaves nothing to do."""


class SpectralFit(Fit):
    operation, reference = FAMILY.operations[0], ANSWERS
    options = (
        "n_clusters",
        "affinity",
        "gamma",
        "assign_labels",
        "n_init",
        "n_components",
        "random_state",
    )
    count_option = "n_clusters"

    def pose(self) -> Request:
        if len(self.samples) > MOST_ROWS:
            raise ValueError(
                f"spectral clustering holds every pair of rows, and takes at most {MOST_ROWS:,}; "
                "choose some with --rows, or use k-means or dbscan"
            )
        for (name, choice), idle in IDLE.items():
            if self.given.get(name) == choice and idle in self.given:
                raise ValueError(f"{idle} does not apply when {name} is {choice}")
        return super().pose()

    @property
    def steps(self) -> int:
        return 2 * len(self.samples) ** 3

    def ties(self) -> str:
        request, n = self.request, len(self.samples)
        count = request.get("n_components") or request["n_clusters"]
        if n > MOST_SCREENED or count >= n:
            return "not sought at this size"
        matrix = affinity_matrix(self.samples, request["affinity"], request["gamma"])
        weights = embedding.without_loops(embedding.symmetric(matrix))
        values = np.linalg.eigvalsh(embedding.normalised_laplacian(weights)[0])
        gap, pieces = values[count] - values[count - 1], int((values < GAP).sum())
        if pieces > count:
            advice = "" if self.is_pairwise else "; try a smaller --gamma, or --standardize"
            return f"the graph falls into {counted(pieces, 'piece')}, so rounding picks the clusters{advice}"
        verdict = "a tie, so rounding picks the embedding" if gap < GAP else "no tie"
        return f"eigenvalues {count} and {count + 1} are {gap:.3g} apart, which is {verdict}"

    def accident(self, request: Request) -> str | None:
        if len(self.samples) <= MOST_SCREENED and is_robust(request):
            return None
        return (
            "rounding or the seed may decide these clusters, so a faithful port can give others, "
            "which check calls undecided"
        )

    def scikit_bytes(self) -> int:
        return 32 * len(self.samples) ** 2


FITS = {"spectral": SpectralFit}
