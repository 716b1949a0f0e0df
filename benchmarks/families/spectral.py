"""Spectral clustering, with the RBF affinity."""

from sklearn.cluster import SpectralClustering

from benchmarks.estimators import HEADER, fit_row
from benchmarks.timing import Rows


def rows() -> Rows:
    yield HEADER
    for shape in ((40, 2), (3000, 4)):
        for method in ("kmeans", "cluster_qr"):
            options = {"n_clusters": 4, "gamma": 0.1, "assign_labels": method, "random_state": 0}
            yield fit_row(method, SpectralClustering, shape, "labels_", **options)
