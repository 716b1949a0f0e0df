"""The directions in which samples vary most, and the samples' coordinates along them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.parameters import check_choice
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.variants import faster_in
from lodestar_ref.pca.count import Wanted, check_wanted, kept_count

SOLVERS = ("auto", "full", "covariance_eigh")
EPSILON = 2.0**-52


class PrincipalComponents(NamedTuple):
    mean: Floats
    components: Floats
    """One a row, by falling variance."""
    explained_variance: Floats
    explained_variance_ratio: Floats
    singular_values: Floats
    noise_variance: float
    n_components: int


def principal_components(
    samples: ArrayLike, n_components: Wanted = None, *, svd_solver: str = "auto"
) -> PrincipalComponents:
    """`n_components` is a count, a share of the variance, "mle", or None for all."""
    points = as_samples(samples)
    n, features = points.shape
    check_choice("svd_solver", svd_solver, SOLVERS)
    check_wanted(n_components, n, features)
    mean = feature_means(points)
    squares, axes = decompose(points, mean, n_components, svd_solver)
    with np.errstate(invalid="ignore", divide="ignore"):  # Samples that never vary give 0 / 0.
        variances = axis_variances(squares, n)
        count = kept_count(n_components, variances, n, features)
        ratios = variance_ratios(variances, count)
    return PrincipalComponents(
        mean,
        signed(axes[:count]),
        variances[:count],
        ratios,
        singular_values(squares[:count], n),
        noise_variance(variances, count, n, features),
        count,
    )


def feature_means(samples: Floats) -> Floats:
    return np.ones(len(samples)) @ samples / len(samples)


def centred(samples: Floats, mean: Floats) -> Floats:
    return samples - mean


def uses_covariance(svd_solver: str, n: int, features: int) -> bool:
    tall = features <= 1000 and n >= 10 * features
    return svd_solver == "covariance_eigh" or (svd_solver == "auto" and tall)


def _wants_few_of_many(samples: Floats, mean: Floats, wanted: Wanted, svd_solver: str) -> bool:
    is_large = svd_solver == "auto" and max(samples.shape) > 500
    return is_large and isinstance(wanted, int) and 0 < wanted <= min(samples.shape) / 20


@faster_in("pca", when=_wants_few_of_many)
def decompose(
    samples: Floats, mean: Floats, wanted: Wanted, svd_solver: str
) -> tuple[Floats, Floats]:
    """The sum of squares along each axis, largest first, and at least the wanted axes as rows."""
    method = by_covariance if uses_covariance(svd_solver, *samples.shape) else by_svd
    return method(samples, mean)


def by_svd(samples: Floats, mean: Floats) -> tuple[Floats, Floats]:
    _, lengths, axes = np.linalg.svd(centred(samples, mean), full_matrices=False)
    return lengths**2, axes


def by_covariance(samples: Floats, mean: Floats) -> tuple[Floats, Floats]:
    """Quicker when there are many samples."""
    squares, columns = np.linalg.eigh(scatter_matrix(samples, mean))
    return np.maximum(squares[::-1], 0.0), columns.T[::-1]


@faster_in("pca", when=lambda samples, mean: samples.size > 2**18)
def scatter_matrix(samples: Floats, mean: Floats) -> Floats:
    gaps = centred(samples, mean)
    return gaps.T @ gaps


def axis_variances(squares: Floats, n: int) -> Floats:
    return squares / (n - 1)


def variance_ratios(variances: Floats, count: int) -> Floats:
    ratios: Floats = variances[:count] / variances.sum()
    return ratios


def singular_values(squares: Floats, n: int) -> Floats:
    return np.sqrt(squares)


def noise_variance(variances: Floats, count: int, n: int, features: int) -> float:
    dropped = variances[count:]
    return float(dropped.sum() / len(dropped)) if count < min(n, features) else 0.0


def signed(axes: Floats) -> Floats:
    """Each row's entry of largest magnitude is made positive."""
    largest = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    return np.where(largest[:, None] < 0, -axes, axes)


@faster_in("pca", when=lambda samples, *_, **__: samples.size > 200_000)
def project(samples: Floats, fitted: PrincipalComponents, whiten: bool = False) -> Floats:
    coordinates = centred(samples, fitted.mean) @ fitted.components.T
    return whitened(coordinates, fitted.explained_variance) if whiten else coordinates


def whitened(coordinates: Floats, variances: Floats) -> Floats:
    return coordinates / np.maximum(np.sqrt(variances), EPSILON)
