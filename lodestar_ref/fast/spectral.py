"""A few eigenvectors of a large Laplacian, without the others."""

from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Floats

SHIFT = 1e-5
"""Makes the Laplacian positive-definite. Its lowest eigenvalues are then the inverse's highest."""


def lowest_eigenvectors(laplacian: Floats, count: int) -> Any:
    try:
        from scipy.linalg import cho_factor, cho_solve
        from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh
    except ImportError:
        return NotImplemented
    shifted = laplacian.copy()
    shifted.flat[:: len(shifted) + 1] += SHIFT
    try:
        factor = cho_factor(shifted.T, lower=True, overwrite_a=True, check_finite=False)
        inverse = LinearOperator(
            shifted.shape, lambda v: cho_solve(factor, v, check_finite=False), dtype=np.float64
        )
        start = np.random.default_rng(0).uniform(-1, 1, len(shifted))
        return eigsh(inverse, count, v0=start)[1][:, ::-1]
    except (np.linalg.LinAlgError, ArpackError):  # Negative affinities, or no convergence.
        return NotImplemented
