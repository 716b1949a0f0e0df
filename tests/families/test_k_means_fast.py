"""The fast K-means gives the plain one's bits, compiled or not, on any number of threads."""

import numpy as np
import pytest

from lodestar_ref.common.variants import plain_only
from lodestar_ref.fast import k_means as fast
from lodestar_ref.fast import k_means_arrays as arrays
from lodestar_ref.fast.compiler import compiling
from lodestar_ref.k_means.clustering import k_means
from lodestar_ref.k_means.distances import centre_distances
from lodestar_ref.k_means.mini_batch import mini_batch_k_means
from lodestar_ref.k_means.seeding import kmeans_plusplus

N = 1100
RANDOM = np.random.RandomState(0)
DATA = {
    **{f"ties-{d}": RANDOM.randint(0, 6, (N, d)) * 1.0 for d in (1, 2, 3, 4, 7, 18)},
    "floats": RANDOM.normal(size=(N, 5)),
    "near-ties": RANDOM.randint(0, 4, (N, 2)) + RANDOM.normal(size=(N, 2)) * 1e-8,
    "offset": RANDOM.normal(size=(N, 3)) + 1e7,
    "outlier": np.vstack([RANDOM.normal(size=(N, 2)), [[1e45, 0]]]),
    "tiny": RANDOM.normal(size=(N, 2)) * 1e-160,
    "constant": np.ones((N, 2)),
}


def fits(samples):
    weights, far = np.arange(len(samples)) % 7 / 3, np.vstack([samples[:3], samples[3] + 1e20])
    results = [
        k_means(samples, 5, random_state=0, max_iter=4, sample_weight=weights),
        k_means(samples, 5, random_state=1, max_iter=4, algorithm="elkan"),
        k_means(samples, 4, init=far, max_iter=2),
        mini_batch_k_means(samples, 5, random_state=0, max_iter=2),
        kmeans_plusplus(samples, 6, random_state=2),
        [centre_distances(samples, samples[:3])],
    ]
    return [[np.asarray(field).tolist() for field in fit] for fit in results]


@pytest.mark.parametrize("n", [40, N])
@pytest.mark.parametrize("name", DATA)
def test_the_bits_are_the_plain_ones(name, n, monkeypatch):
    monkeypatch.setattr(fast, "TASK_PRODUCTS", 1000)
    monkeypatch.setattr(fast, "PLAIN_PAIRS", 2000)
    monkeypatch.setattr(arrays, "CELLS", 1000)
    monkeypatch.setattr(arrays, "SPARSE_CELLS", 3 * N)
    with plain_only():
        plain = fits(DATA[name][-n - 1 :])
    for compiled, threads in ((False, 1), (True, 1), (True, 3)):
        monkeypatch.setattr("lodestar_ref.fast.threads.thread_count", lambda n=threads: n)
        with compiling(compiled):
            assert fits(DATA[name][-n - 1 :]) == plain


def test_more_centres_than_a_byte_can_number():
    samples = DATA["floats"]
    with plain_only():
        plain = k_means(samples, 300, init=samples[:300], max_iter=2)
    with compiling(False):
        np.testing.assert_equal(k_means(samples, 300, init=samples[:300], max_iter=2), plain)
