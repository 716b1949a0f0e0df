"""Spectral clustering."""

import numpy as np

from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.spectral import assignment, clustering, embedding

graph = Topic("Affinities", "spectral", "affinity")
spectrum = Topic("The embedding", "spectral", "embedding")
labels = Topic("Labels", "spectral", "labels")
KERNEL = "Use exp(-gamma * squared distance)."
LOWEST = "Take the eigenvectors of the lowest eigenvalues, the first included."
UNSCALE = "Divide each row by the root of its sample's degree."
MEAN = "Take the mean of the matrix and its transpose."


@graph(embedding.pairwise_squares, "The kernel's distance is not squared.", KERNEL)
def spectral_distance_not_squared(samples: Floats) -> Floats:
    return np.sqrt(embedding.pairwise_squares(samples))


@graph(embedding.rbf_affinity, "`gamma` is taken for the Gaussian's width, sigma.", KERNEL)
def spectral_gamma_as_sigma(samples: Floats, gamma: float) -> Floats:
    return embedding.rbf_affinity(samples, np.sign(gamma) / (2 * gamma**2))


@graph(embedding.rbf_affinity, "The kernel's exponent is halved.", KERNEL)
def spectral_gamma_halved(samples: Floats, gamma: float) -> Floats:
    return embedding.rbf_affinity(samples, gamma / 2)


@graph(
    embedding.rbf_affinity, "`gamma` is 1 / d, the default of `rbf_kernel`.", "Use the request's."
)
def spectral_gamma_from_features(samples: Floats, gamma: float) -> Floats:
    return embedding.rbf_affinity(samples, np.sign(gamma) / samples.shape[1])


@graph(embedding.symmetric, "Only the upper triangle is read.", MEAN)
def spectral_upper_triangle(affinity: Floats) -> Floats:
    return np.triu(affinity) + np.triu(affinity, 1).T


@graph(embedding.symmetric, "An edge has the larger of its two weights.", MEAN)
def spectral_larger_direction(affinity: Floats) -> Floats:
    return np.maximum(affinity, affinity.T)


@spectrum(embedding.without_loops, "A sample's affinity to itself is kept.", "Zero the diagonal.")
def spectral_loops_kept(affinity: Floats) -> Floats:
    return affinity


@spectrum(
    embedding.normalised_laplacian,
    "The Laplacian is not normalised.",
    "Divide each weight by the roots of both degrees.",
)
def spectral_plain_laplacian(weights: Floats) -> tuple[Floats, Floats]:
    return np.diag(weights.sum(axis=0)) - weights, np.ones(len(weights))


@spectrum(embedding.lowest_eigenvectors, "The highest eigenvalues are taken.", LOWEST)
def spectral_highest_eigenvalues(laplacian: Floats, count: int) -> Floats:
    return embedding.lowest_eigenvectors(-laplacian, count)


@spectrum(
    embedding.lowest_eigenvectors, "The first eigenvector is dropped for a later one.", LOWEST
)
def spectral_first_vector_dropped(laplacian: Floats, count: int) -> Floats:
    return embedding.lowest_eigenvectors(laplacian, count + 1)[:, 1:]


@spectrum(embedding.unscaled, "The eigenvectors are clustered as they are.", UNSCALE)
def spectral_rows_not_scaled(vectors: Floats, roots: Floats) -> Floats:
    return vectors


@spectrum(embedding.unscaled, "Rows get a length of 1, as in Ng, Jordan and Weiss.", UNSCALE)
def spectral_unit_rows(vectors: Floats, roots: Floats) -> Floats:
    return assignment.unit_rows(vectors)


@spectrum(embedding.unscaled, "Rows are divided by the degree itself.", UNSCALE)
def spectral_rows_over_degree(vectors: Floats, roots: Floats) -> Floats:
    return embedding.unscaled(vectors, roots**2)


@labels(
    clustering.skip_start_vector,
    "The stream is not advanced past the eigensolver's start vector.",
    "Draw n uniforms first, and discard them.",
)
def spectral_start_vector_not_drawn(stream: Stream, n: int) -> None:
    return None


@labels(assignment.by_k_means, "K-means runs once.", "Run it `n_init` times, 10 by default.")
def spectral_one_k_means_run(points: Floats, k: int, n_init: int, stream: Stream) -> Ints:
    return assignment.by_k_means(points, k, 1, stream)


@labels(assignment.by_k_means, "`n_components` is ignored.", "Keep that many eigenvectors.")
def spectral_components_ignored(points: Floats, k: int, n_init: int, stream: Stream) -> Ints:
    return assignment.by_k_means(points[:, :k], k, n_init, stream)


@labels(clustering.labels_of, "`assign_labels` is ignored.", "Follow it.")
def spectral_always_k_means(
    points: Floats, k: int, method: str, n_init: int, stream: Stream
) -> Ints:
    return clustering.labels_of(points, k, "kmeans", n_init, stream)


@labels(
    assignment.pivots,
    "The pivots are the longest rows.",
    "Remove each pivot's direction from all rows before choosing the next.",
)
def spectral_pivots_not_deflated(points: Floats) -> list[int]:
    # Rounded, so that equal rows tie whatever the BLAS.
    lengths = np.linalg.norm(points, axis=1)
    order = np.argsort(-(lengths / lengths.max()).round(9), kind="stable")
    return list(order[: points.shape[1]].tolist())


MISTAKES = [one for topic in (graph, spectrum, labels) for one in topic.mistakes]
