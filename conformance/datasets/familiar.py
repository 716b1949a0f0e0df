"""The data sets of every tutorial, from scikit-learn.

Iris is R. A. Fisher's, and digits is E. Alpaydin and C. Kaynak's; both come from the UCI Machine
Learning Repository, under CC BY 4.0.
"""

from collections.abc import Iterator

import numpy as np
from sklearn import datasets

from conformance.datasets.families import Samples
from lodestar_ref import standard_scale

N = 64


def familiar_datasets() -> Iterator[tuple[str, Samples, int]]:
    """A name, the samples, and the natural number of clusters; each raw and standardised."""
    circles = datasets.make_circles(N, factor=0.5, noise=0.05, random_state=0)[0]
    # Rounding hides the last bits of sines and logarithms, which differ between platforms.
    for name, samples, k in (
        ("iris", datasets.load_iris().data, 3),
        ("digits", datasets.load_digits().data[:50].astype(int), 10),
        ("circles", circles.round(6), 2),
        ("moons", datasets.make_moons(N, noise=0.05, random_state=0)[0].round(6), 2),
        ("blobs", datasets.make_blobs(N, random_state=8)[0].round(6), 3),
        ("noise", np.random.RandomState(0).rand(N, 2).round(6), 3),
    ):
        yield f"{name}-raw", samples.tolist(), k
        yield f"{name}-standardised", standard_scale(samples).tolist(), k
