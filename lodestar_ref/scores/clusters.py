"""What the scores of samples and one labeling accept."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.scores.labelings import Groups, check_same_length, group


def check_cluster_count(k: int, n: int) -> None:
    """One cluster has nothing to be compared with, and singletons have no spread."""
    if not 1 < k < n:
        raise ValueError(
            f"the score needs at least 2 clusters and fewer clusters than samples, got {k} and {n}"
        )


def as_one_column(labels: Any) -> Any:
    """Labels of shape (n, 1) are taken as n labels."""
    nested = np.ndim(labels[:1] if isinstance(labels, list | tuple) else labels) == 2
    return np.asarray(labels)[:, 0] if nested and np.shape(labels)[1] == 1 else labels


def as_clusters(labels: ArrayLike, n: int) -> Groups:
    clusters = group(as_one_column(labels))
    check_same_length(n, len(clusters.codes))
    check_cluster_count(len(clusters.sizes), n)
    return clusters
