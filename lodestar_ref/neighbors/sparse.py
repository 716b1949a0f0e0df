"""The graph as scikit-learn returns it. Only this module imports SciPy."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_matrix

from lodestar_ref.common.space import metric_name
from lodestar_ref.neighbors.nearest import graph_rows


def kneighbors_graph(
    X: ArrayLike,
    n_neighbors: int,
    *,
    mode: str = "connectivity",
    metric: str = "minkowski",
    p: float | None = 2,
    metric_params: dict[str, Any] | None = None,
    include_self: bool | str = False,
    n_jobs: int | None = None,
) -> Any:
    """An n by n CSR matrix whose row i holds sample i's neighbours. `n_jobs` changes nothing."""
    name = metric_name(metric, p, metric_params)
    indices, values = graph_rows(X, n_neighbors, mode, name, include_self)
    n, k = indices.shape
    return csr_matrix((values.ravel(), indices.ravel(), np.arange(n + 1) * k), shape=(n, n))
