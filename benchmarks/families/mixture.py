"""Gaussian mixtures, from the default start."""

from sklearn.mixture import GaussianMixture

from benchmarks.estimators import HEADER, fit_row
from benchmarks.timing import Rows
from lodestar_ref.mixture.model import COVARIANCE_TYPES


def rows() -> Rows:
    yield HEADER
    for shape in ((40, 2), (100_000, 8)):
        for kind in COVARIANCE_TYPES:
            options = {"n_components": 4, "covariance_type": kind, "random_state": 0}
            yield fit_row(kind, GaussianMixture, shape, "means_", **options)
