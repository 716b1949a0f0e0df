"""What the scores of samples and one labeling accept."""

from numpy.typing import ArrayLike

from lodestar_ref.scores.labelings import Groups, check_same_length, group


def check_cluster_count(k: int, n: int) -> None:
    """One cluster has nothing to be compared with, and singletons have no spread."""
    if not 1 < k < n:
        raise ValueError(
            f"the score needs at least 2 clusters and fewer clusters than samples, got {k} and {n}"
        )


def as_clusters(labels: ArrayLike, n: int) -> Groups:
    clusters = group(labels)
    check_same_length(n, len(clusters.codes))
    check_cluster_count(len(clusters.sizes), n)
    return clusters
