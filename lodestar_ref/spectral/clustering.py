"""A whole fit: embed the graph, and label the embedding."""

from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.parameters import check_choice, check_count
from lodestar_ref.common.random_stream import Seed, Stream, seeded_stream
from lodestar_ref.common.validation import as_samples, dense
from lodestar_ref.spectral.assignment import by_discretizing, by_k_means, by_qr
from lodestar_ref.spectral.embedding import embed, rbf_affinity

AFFINITIES = ("rbf", "precomputed")
ASSIGNMENTS = ("kmeans", "cluster_qr", "discretize")


def affinity_matrix(samples: Floats, affinity: str, gamma: float) -> Floats:
    check_choice("affinity", affinity, AFFINITIES)
    return samples if affinity == "precomputed" else rbf_affinity(samples, gamma)


def spectral_clustering(
    affinity: ArrayLike,
    *,
    n_clusters: int = 8,
    n_components: int | None = None,
    eigen_solver: str | None = None,
    random_state: Seed = None,
    n_init: int = 10,
    eigen_tol: float | str = "auto",
    assign_labels: str = "kmeans",
    verbose: bool = False,
) -> Ints:
    """The labels for a matrix of affinities.

    The eigenvectors are exact and the stream is drawn from as under "arpack", whatever
    `eigen_solver` and `eigen_tol` are.
    """
    matrix = as_samples(dense(affinity))
    count = n_clusters if n_components is None else n_components
    check_choice("eigen_solver", eigen_solver, (None, "arpack", "lobpcg", "amg"))
    check_choice("assign_labels", assign_labels, ASSIGNMENTS)
    check_count("n_clusters", n_clusters)
    check_count("n_components", count)
    check_count("n_init", n_init)
    check_square(matrix)
    embedding = embed(matrix, count)
    if verbose:
        print(f"Computing label assignment using {assign_labels}")
    return labels_of(embedding, n_clusters, assign_labels, n_init, seeded_stream(random_state))


def check_square(matrix: Floats) -> None:
    if not 2 <= len(matrix) == matrix.shape[1]:
        raise ValueError(f"affinities must be square, for 2 samples or more, got {matrix.shape}")


def labels_of(embedding: Floats, n_clusters: int, method: str, n_init: int, stream: Stream) -> Ints:
    skip_start_vector(stream, len(embedding))
    if method == "kmeans":
        return by_k_means(embedding, n_clusters, n_init, stream)
    return by_qr(embedding) if method == "cluster_qr" else by_discretizing(embedding, stream)


def skip_start_vector(stream: Stream, n: int) -> None:
    """scikit-learn's eigensolver starts from n uniforms, which change nothing but the stream."""
    stream.random_sample(n)
