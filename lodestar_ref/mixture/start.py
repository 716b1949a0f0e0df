"""The mixture that a run starts from: given, or estimated from seeded responsibilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.k_means.clustering import k_means
from lodestar_ref.k_means.seeding import kmeans_plusplus
from lodestar_ref.mixture.model import MATRIX_TYPES, Mixture
from lodestar_ref.mixture.update import moments, precision_factors

INITS = ("kmeans", "k-means++", "random", "random_from_data")


class Given(NamedTuple):
    weights: Floats | None
    means: Floats | None
    precisions: Floats | None

    @property
    def is_whole(self) -> bool:
        return all(part is not None for part in self)


def first_responsibilities(samples: Floats, k: int, init: str, stream: Stream) -> Floats:
    n = len(samples)
    if init == "random":
        uniforms: Floats = stream.random_sample((n, k)).T
        return np.asarray(uniforms / uniforms.sum(axis=0))
    responsibilities = np.zeros((k, n))
    if init == "kmeans":
        responsibilities[
            k_means(samples, k, n_init=1, random_state=stream).labels, np.arange(n)
        ] = 1
    elif init == "k-means++":
        responsibilities[np.arange(k), kmeans_plusplus(samples, k, random_state=stream)[1]] = 1
    else:
        responsibilities[np.arange(k), stream.permutation(n)[:k]] = 1
    return responsibilities


def first_mixture(
    samples: Floats, responsibilities: Floats | None, given: Given, kind: str, reg_covar: float
) -> Mixture:
    """Each given part replaces the estimate of that part, and changes no other."""
    weights, means, precisions = given
    if responsibilities is not None:
        masses, centres, covariances = moments(samples, responsibilities, kind, reg_covar)
        weights = masses / len(samples) if weights is None else weights
        means = centres if means is None else means
    if precisions is not None:
        covariances = covariances_from(precisions, kind)
    assert weights is not None and means is not None
    return Mixture(kind, weights, means, covariances, precision_factors(covariances, kind))


def covariances_from(precisions: Floats, kind: str) -> Floats:
    return np.asarray(np.linalg.inv(precisions) if kind in MATRIX_TYPES else 1 / precisions)


def as_given(
    weights: ArrayLike | None,
    means: ArrayLike | None,
    precisions: ArrayLike | None,
    kind: str,
    k: int,
    d: int,
) -> Given:
    shapes = {"full": (k, d, d), "tied": (d, d), "diag": (k, d), "spherical": (k,)}
    given = Given(
        _shaped("weights", weights, (k,)),
        _shaped("means", means, (k, d)),
        _shaped(f"{kind} precision", precisions, shapes[kind]),
    )
    if given.weights is not None:
        check_weights(given.weights)
    if given.precisions is not None:
        check_precisions(given.precisions, kind)
    return given


def check_weights(weights: Floats) -> None:
    if weights.min() < 0 or weights.max() > 1:
        raise ValueError("The parameter 'weights' should be in the range [0, 1]")
    if abs(weights.sum() - 1) > 1e-8:
        raise ValueError(
            f"The parameter 'weights' should be normalized, but sum to {weights.sum()}"
        )


def check_precisions(precisions: Floats, kind: str) -> None:
    if kind not in MATRIX_TYPES:
        if precisions.min() <= 0:
            raise ValueError(f"'{kind} precision' should be positive")
    elif not np.allclose(precisions, precisions.mT) or np.linalg.eigvalsh(precisions).min() <= 0:
        raise ValueError(f"'{kind} precision' should be symmetric, positive-definite")


def _shaped(name: str, values: ArrayLike | None, shape: tuple[int, ...]) -> Floats | None:
    if values is None:
        return None
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"The parameter '{name}' should be numbers of shape {shape}") from None
    if array.shape != shape:
        raise ValueError(
            f"The parameter '{name}' should have the shape of {shape}, but got {array.shape}"
        )
    if not np.isfinite(array).all():
        raise ValueError(f"The parameter '{name}' should be finite")
    return array
