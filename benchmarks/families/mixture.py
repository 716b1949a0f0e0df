"""Gaussian mixtures, from the default start. Only that start, which is K-means, is ever compiled."""

from sklearn.mixture import GaussianMixture

from benchmarks.estimators import HEADER, blobs, fit_row, method_row
from benchmarks.timing import Rows
from lodestar_ref.mixture.model import COVARIANCE_TYPES


def rows() -> Rows:
    yield HEADER
    for data in ([blobs(40, 2)], [blobs(100_000, 8)]):
        for kind in COVARIANCE_TYPES:
            model = GaussianMixture(4, covariance_type=kind, random_state=0)
            yield fit_row(kind, model, data, "means_", compiles=True)
        yield method_row("predict", GaussianMixture(4, random_state=0), data)
