"""Which requests have one answer: the same labels under rounding, and clusters under any seed."""

from typing import NamedTuple

import numpy as np

from conformance.operations.spectral.legality import is_same_partition
from conformance.protocol.case import Request
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.random_stream import seeded_stream
from lodestar_ref.common.validation import as_samples
from lodestar_ref.spectral import embedding
from lodestar_ref.spectral.clustering import affinity_matrix, labels_of

GAP = 1e-5
"""With eigenvalues this far apart, rounding moves an eigenvector far less than a nudge does."""
NUDGE = 1e-8


class Spectrum(NamedTuple):
    values: Floats
    vectors: Floats
    """Those that are kept, as columns."""
    roots: Floats


def spectrum_of(request: Request) -> Spectrum:
    matrix = affinity_matrix(as_samples(request["samples"]), request["affinity"], request["gamma"])
    weights = embedding.without_loops(embedding.symmetric(matrix))
    laplacian, roots = embedding.normalised_laplacian(weights)
    values, vectors = np.linalg.eigh(laplacian)
    return Spectrum(values, vectors[:, : request.get("n_components", request["n_clusters"])], roots)


def is_robust(
    request: Request, nudges: int = 2, seeds: int = 4, gap: float = GAP, nudge: float = NUDGE
) -> bool:
    method, (values, vectors, roots) = request["assign_labels"], spectrum_of(request)
    n, count = vectors.shape
    if "random_state" not in request and method != "cluster_qr":
        return False
    if count == n or not _has_clear_gaps(values[: count + 1], method, gap):
        return False

    def labels(moved: Floats, seed: int, runs: int = request["n_init"]) -> list[int]:
        points, stream = embedding.unscaled(moved, roots), seeded_stream(seed)
        found = labels_of(points, request["n_clusters"], method, runs, stream)
        return list(found.tolist())

    seed = request.get("random_state", 0)
    golden = labels(vectors, seed)
    # Mixing rows is the same nudge in any basis. Each is tried both ways, so that a tie must break.
    mixes = nudge * (seeded_stream(0).random_sample((nudges, n, n)) - 0.5) @ vectors
    others = range(seed + 1, seed + 1 + seeds * (method != "cluster_qr"))
    half = (request["n_init"] + 1) // 2  # What half of the runs find, all of them hardly ever miss.
    return (
        len(set(golden)) == (request["n_clusters"] if method == "kmeans" else count)
        and all(labels(vectors + way * mix, seed) == golden for mix in mixes for way in (1, -1))
        and all(is_same_partition(labels(vectors, other % 2**32, half), golden) for other in others)
    )


def _has_clear_gaps(values: Floats, method: str, gap: float) -> bool:
    """ARPACK can miss a copy of a repeated eigenvalue, unless it is 0.

    Discretizing scales each column, and so depends on the basis even then.
    """
    repeated = np.diff(values) < gap
    harmless = (abs(values[1:]) < 2 * GAP) & (method != "discretize")
    return not (repeated[-1] or (repeated & ~harmless).any())
