"""Spectral clustering, with the RBF affinity. Only its K-means is ever compiled."""

from sklearn.cluster import SpectralClustering

from benchmarks.estimators import HEADER, fit_row
from benchmarks.timing import Rows


def rows() -> Rows:
    yield HEADER
    for shape, compiled in (((40, 2), False), ((40, 2), True), ((3000, 4), False)):
        for method in ("kmeans", "cluster_qr"):
            options = {"n_clusters": 4, "gamma": 0.1, "assign_labels": method, "random_state": 0}
            yield fit_row(
                method, SpectralClustering, shape, "labels_", compiled=compiled, **options
            )
