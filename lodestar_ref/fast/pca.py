"""Large input without a centred copy of it, and without the axes that will be dropped."""

from inspect import unwrap
from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.fast.calls import with_stand_ins
from lodestar_ref.pca import analysis

BLOCK_VALUES = 2**15
LEAST_ROWS = 2048
"""With fewer in a block, adding up wide matrices costs more than the cache saves."""
NEAR_ORIGIN = 100
"""A squared mean of up to so many variances costs two digits, if it is subtracted last."""


def scatter_matrix(samples: Floats, mean: Floats) -> Any:
    n, features = samples.shape
    if _is_near_origin(samples, mean):
        return samples.T @ samples - n * np.outer(mean, mean)
    plain, rows = unwrap(analysis.scatter_matrix), max(BLOCK_VALUES // features, LEAST_ROWS)
    return sum(plain(samples[start : start + rows], mean) for start in range(0, n, rows))


def project(samples: Floats, fitted: analysis.PrincipalComponents, whiten: bool = False) -> Any:
    if not _is_near_origin(samples, fitted.mean):
        return NotImplemented
    coordinates = _project_uncentred(samples, fitted, whiten)
    coordinates -= _project_uncentred(fitted.mean, fitted, whiten)
    return coordinates


_project_uncentred = with_stand_ins(analysis.project, {analysis.centred: lambda rows, _: rows})


def _is_near_origin(samples: Floats, mean: Floats) -> bool:
    some = analysis.centred(samples[:: len(samples) // 256 + 1], mean)
    return bool((mean**2 <= NEAR_ORIGIN * (some**2).mean(axis=0)).all())


def decompose(samples: Floats, mean: Floats, wanted: int, svd_solver: str) -> Any:
    """Only the total of the dropped squares is ever used, so they get equal shares of it."""
    if analysis.uses_covariance(svd_solver, *samples.shape):
        return NotImplemented
    try:
        from scipy.sparse.linalg import ArpackError, svds
    except ImportError:
        return NotImplemented
    gaps, rank = analysis.centred(samples, mean), min(samples.shape)
    try:
        _, lengths, axes = svds(gaps, wanted, v0=np.random.default_rng(0).uniform(-1, 1, rank))
    except ArpackError:
        return NotImplemented
    order = np.argsort(-lengths)
    rest = max(np.vdot(gaps, gaps) - lengths @ lengths, 0.0) / (rank - wanted)
    return np.append(lengths[order] ** 2, np.full(rank - wanted, rest)), axes[order]
