"""The faster ways of finding merges, against the plain matrix."""

import threading

import numpy as np
import pytest

from conformance.datasets.families import dataset
from conformance.operations.agglomerative import LINKAGES
from lodestar_ref import agglomerate, build_tree
from lodestar_ref.agglomerative.chain import chain_merges
from lodestar_ref.agglomerative.linkage import WARD
from lodestar_ref.common.metric import EUCLIDEAN, METRICS
from lodestar_ref.fast import threads
from lodestar_ref.fast.agglomerative import heights
from lodestar_ref.fast.agglomerative.layout import BLOCK, REACH, reserve_workspace, store_in
from lodestar_ref.fast.agglomerative.merges import chain_on_table, ward_by_centroids
from lodestar_ref.fast.agglomerative.paging import WORTH_A_THREAD
from lodestar_ref.fast.compiler import compiled, compiling


def bits(result):
    return [np.asarray(part).tobytes() for part in result]


def on_the_matrix(function, *arguments):
    with compiling(always=False):
        return function(*arguments)


@pytest.mark.parametrize(
    ("linkage", "metric"),
    [("ward", "euclidean"), *((linkage, metric) for linkage in LINKAGES[1:] for metric in METRICS)],
)
def test_every_way_gives_the_same_bits(every_way, linkage, metric):
    for family, n, features in (("tenths", 40, 7), ("simplex", 12, 6), ("signed", 90, 2)):
        samples = np.array(dataset(family, n, n if metric == "precomputed" else features)) + 0.5
        samples[:, 0] += 0.25  # Correlation refuses a sample whose features are all equal.
        plain, *others = every_way(agglomerate, samples, linkage, metric=metric, n_clusters=n // 2)
        assert [bits(other) for other in others] == [bits(plain)] * 2


@pytest.mark.parametrize("linkage", LINKAGES[1:])
def test_every_way_keeps_the_sign_of_a_zero(every_way, linkage):
    matrix = np.random.default_rng(0).choice([-0.0, 0.0, 1.0], (30, 30), p=[0.45, 0.45, 0.1])
    plain, *others = every_way(build_tree, matrix, linkage, metric="precomputed")
    assert [bits(other) for other in others] == [bits(plain)] * 2


@pytest.mark.parametrize("n", [73, 145, 600, 1500])
def test_the_most_rows_that_can_be_stored_fit(n):
    """Every sample pairs up before any two pairs do."""
    samples = np.array([[10 * (i // 2) + i % 2 - (i // 2) ** 2 / 1e4] for i in range(n)])
    size = len(reserve_workspace(samples, EUCLIDEAN, WARD))
    guarded = np.full(2 * size, -7.0)
    merges = compiled(chain_on_table)(samples, EUCLIDEAN, WARD, guarded[:size])
    assert (guarded[size:] == -7.0).all()
    assert bits(merges) == bits(on_the_matrix(chain_merges, samples, EUCLIDEAN, WARD))


@pytest.mark.parametrize("n", [600, 10_000])
def test_the_table_stays_below_a_condensed_matrix(n):
    assert len(reserve_workspace(np.zeros((n, 2)), EUCLIDEAN, WARD)) <= n * (n - 1) // 2


@pytest.mark.parametrize("family", ["floats", "alphabet", "funnel", "lattice"])
def test_no_distance_lies_where_the_paging_thread_writes(family):
    samples = np.array(dataset(family, 2000, 8), dtype=np.float64)
    workspace = reserve_workspace(samples, EUCLIDEAN, WARD)
    workspace[:] = -7.0
    compiled(chain_on_table)(samples, EUCLIDEAN, WARD, workspace)
    store = store_in(workspace, samples, EUCLIDEAN)
    assert (store[::BLOCK] == -7.0).all()
    assert (store[int(store[REACH]) + BLOCK :] == -7.0).all()


def test_a_fit_with_the_paging_thread_agrees_and_leaves_no_thread(always_compiled):
    samples = np.array(dataset("alphabet", 4000, 12), dtype=np.float64)
    assert len(reserve_workspace(samples, EUCLIDEAN, WARD)) > WORTH_A_THREAD
    before = threading.active_count()
    assert bits(build_tree(samples)) == bits(on_the_matrix(build_tree, samples))
    samples[-1][0] = 1e200
    with pytest.raises(ValueError, match="overflow"):
        build_tree(samples)
    assert threading.active_count() == before


RANDOM = np.random.default_rng(0)
UNTIED = {
    "two": RANDOM.random((2, 3)),
    "uniform": RANDOM.random((1500, 2)),
    "wide": RANDOM.normal(size=(700, 20)),
    "far from the origin": RANDOM.random((900, 3)) + 1e6,
    "blobs": RANDOM.normal(size=(1200, 2)) + 100 * RANDOM.integers(0, 3, (1200, 2)),
    "one deep branch": 3.0 ** np.arange(12)[:, None] + RANDOM.random((12, 1)),
    "sorted": np.sort(RANDOM.random((1000, 1)), axis=0),
}


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("name", UNTIED)
def test_centroids_give_the_same_bits_on_any_threads(monkeypatch, name, count):
    monkeypatch.setattr(threads, "thread_count", lambda: count)
    monkeypatch.setattr(heights, "WORTH_THREADS", 0)
    wanted = on_the_matrix(chain_merges, UNTIED[name], EUCLIDEAN, WARD)
    assert bits(ward_by_centroids(UNTIED[name])) == bits(wanted)


def test_centroids_never_decide_a_near_tie():
    random, gave_up = np.random.default_rng(1), []
    for exponent in range(-18, -2):
        for family in ("lattice", "line", "mirrored", "duplicates", "nested"):
            samples = dataset(family, 300, 2) + random.normal(size=(300, 2)) * 10.0**exponent
            merges = ward_by_centroids(samples)
            gave_up.append(merges is None)
            if merges:
                assert bits(merges) == bits(on_the_matrix(chain_merges, samples, EUCLIDEAN, WARD))
    assert 0 < sum(gave_up) < len(gave_up)


@pytest.mark.parametrize("scale", [1.0, 1e-170])
def test_a_large_fit_falls_back_from_centroids(always_compiled, scale):
    samples = np.random.default_rng(2).random((3100, 2)) * scale
    samples[-3:] = samples[-4]
    assert ward_by_centroids(samples) is None
    assert bits(build_tree(samples)) == bits(on_the_matrix(build_tree, samples))
