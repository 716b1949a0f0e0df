"""From samples to a weighted graph, and from the graph to coordinates in which clusters stand apart."""

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.parameters import check_range
from lodestar_ref.common.variants import faster_in


def rbf_affinity(samples: Floats, gamma: float) -> Floats:
    check_range("gamma", gamma)
    return np.exp(-gamma * pairwise_squares(samples))


def pairwise_squares(samples: Floats) -> Floats:
    """Measured from the first sample, so that a large offset cannot cancel."""
    moved = samples - samples[0]
    lengths = (moved**2).sum(axis=1)
    squares: Floats = -2 * moved @ moved.T
    squares += lengths
    squares += lengths[:, None]
    return squares.clip(0.0, out=squares)


def embed(affinity: Floats, n_components: int) -> Floats:
    """A row for each sample."""
    laplacian, roots = normalised_laplacian(without_loops(symmetric(affinity)))
    return unscaled(lowest_eigenvectors(laplacian, n_components), roots)


def symmetric(affinity: Floats) -> Floats:
    return (affinity + affinity.T) / 2


def without_loops(affinity: Floats) -> Floats:
    """In place."""
    np.fill_diagonal(affinity, 0.0)
    return affinity


def degree_roots(weights: Floats) -> Floats:
    """A sample without an edge counts as having degree 1."""
    degrees = weights.sum(axis=0)
    if not 0 <= degrees.min() <= degrees.max() < np.inf:
        raise ValueError("each sample's affinities must add up to a finite number, at least 0")
    return np.sqrt(np.where(degrees == 0, 1.0, degrees))


def normalised_laplacian(weights: Floats) -> tuple[Floats, Floats]:
    roots = degree_roots(weights)
    laplacian = weights / -roots / roots[:, None]
    laplacian[np.diag_indices_from(laplacian)] += 1
    return laplacian, roots


@faster_in("spectral", when=lambda laplacian, count: len(laplacian) > max(100, 10 * count))
def lowest_eigenvectors(laplacian: Floats, count: int) -> Floats:
    return np.asarray(np.linalg.eigh(laplacian)[1][:, :count], np.float64)


def unscaled(vectors: Floats, roots: Floats) -> Floats:
    return vectors / roots[:, None]
