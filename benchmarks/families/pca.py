"""Principal components."""

from sklearn.decomposition import PCA

from benchmarks.estimators import HEADER, blobs, fit_row, method_row
from benchmarks.timing import Rows


def rows() -> Rows:
    yield HEADER
    for shape in ((40, 8), (100_000, 4), (100_000, 32), (1000, 300)):
        yield fit_row("", PCA(), [blobs(*shape)], "explained_variance_")
    # Here scikit-learn approximates, with its randomized solver.
    yield fit_row("2 components", PCA(2, random_state=0), [blobs(3000, 1000)], "singular_values_")
    for shape in ((40, 8), (100_000, 32)):
        yield method_row("transform", PCA(2), [blobs(*shape)])
