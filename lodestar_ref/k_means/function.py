"""scikit-learn's `k_means` function."""

from typing import Any

from numpy.typing import ArrayLike

from lodestar_ref.common.validation import dense
from lodestar_ref.k_means import clustering


def k_means(
    X: ArrayLike,
    n_clusters: int,
    *,
    verbose: bool = False,
    copy_x: bool = True,
    return_n_iter: bool = False,
    **options: Any,
) -> tuple[Any, ...]:
    """The centres, the labels and the inertia. `options` are those of `clustering.k_means`."""
    labels, centres, inertia, n_iter = clustering.k_means(dense(X), n_clusters, **options)
    return (centres, labels, inertia, n_iter) if return_n_iter else (centres, labels, inertia)
