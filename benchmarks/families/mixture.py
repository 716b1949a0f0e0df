"""Gaussian mixtures, from the default start. Only that start, which is K-means, is ever compiled."""

from sklearn.mixture import GaussianMixture

from benchmarks.estimators import HEADER, fit_row
from benchmarks.timing import Rows
from lodestar_ref.mixture.model import COVARIANCE_TYPES


def rows() -> Rows:
    yield HEADER
    for shape, compiled in (((40, 2), False), ((100_000, 8), False), ((100_000, 8), True)):
        for kind in COVARIANCE_TYPES:
            options = {"n_components": 4, "covariance_type": kind, "random_state": 0}
            yield fit_row(kind, GaussianMixture, shape, "means_", compiled=compiled, **options)
