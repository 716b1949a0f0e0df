"""Spectral clustering, with the RBF affinity. Only its K-means is ever compiled."""

from sklearn.cluster import SpectralClustering

from benchmarks.estimators import HEADER, blobs, fit_row
from benchmarks.timing import Rows


def rows() -> Rows:
    yield HEADER
    for data in ([blobs(40, 2)], [blobs(3000, 4)]):
        for method in ("kmeans", "cluster_qr"):
            model = SpectralClustering(4, gamma=0.1, assign_labels=method, random_state=0)
            yield fit_row(method, model, data, "labels_", compiles=method == "kmeans")
