"""Clustering scores, of 10 groups. Those left out share their work with one that is here."""

import numpy as np

from benchmarks.estimators import HEADER, blobs, close, metric_row
from benchmarks.timing import Rows

OF_LABELS = ("adjusted_rand_score", "fowlkes_mallows_score", "v_measure_score")


def rows() -> Rows:
    yield HEADER
    for n, n_paired, features in ((40, 40, 2), (200_000, 5000, 8)):
        random, samples = np.random.default_rng(n), blobs(n, features)
        true = random.integers(0, 10, n)
        labels = true, np.where(random.random(n) < 0.7, true, random.integers(0, 10, n))
        for name in OF_LABELS:
            yield metric_row(name, "", labels, close)
        yield metric_row("adjusted_mutual_info_score", "", labels, close, compiles=True)
        for name in ("calinski_harabasz_score", "davies_bouldin_score"):
            yield metric_row(name, "", (samples, true), close, compiles=True)
        data = samples[:n_paired], true[:n_paired]
        yield metric_row("silhouette_score", "", data, close, compiles=True)
