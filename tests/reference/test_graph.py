import heapq
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.neighbors import kneighbors_graph

from lodestar_ref import agglomerate
from lodestar_ref.agglomerative.graph.bridges import MAX_COMPONENTS, bridges
from lodestar_ref.agglomerative.graph.growth import completed_graph
from lodestar_ref.common import heap
from lodestar_ref.common.metric import COSINE, EUCLIDEAN
from lodestar_ref.common.variants import plain_only
from lodestar_ref.fast.agglomerative import screen
from lodestar_ref.fast.agglomerative.sorting import trial_order
from lodestar_ref.fast.compiler import compiling

pytestmark = pytest.mark.filterwarnings("ignore:the number of connected components")

LINKAGES = ["ward", "complete", "average", "single"]
SETTINGS = [("ward", "euclidean")] + [
    (linkage, metric)
    for linkage in LINKAGES[1:]
    for metric in ["euclidean", "manhattan", "cosine", "precomputed"]
]
LINE = [[0], [1], [10], [12], [30], [33]]


def chain(n):
    return [[i, i + 1] for i in range(n - 1)]


def assert_as_sklearn(samples, linkage, edges, **options):
    n, ends = len(samples), np.array(edges, dtype=int).reshape(-1, 2).T
    theirs = AgglomerativeClustering(
        linkage=linkage,
        connectivity=sparse.coo_matrix((np.ones(len(edges)), tuple(ends)), shape=(n, n)),
        compute_distances=True,
        **{"n_clusters": None, **options},
    ).fit(np.array(samples, dtype=float))
    ours = agglomerate(samples, linkage, connectivity=edges, **options)
    assert ours.children.tolist() == theirs.children_.tolist()
    assert ours.distances.tolist() == theirs.distances_.tolist()
    assert ours.labels.tolist() == theirs.labels_.tolist()
    assert ours.n_clusters == theirs.n_clusters_
    return ours


@pytest.mark.parametrize(("linkage", "metric"), SETTINGS)
@settings(max_examples=30)
@given(data=st.data())
def test_any_graph_on_integers(plain_arithmetic, linkage, metric, data):
    n = data.draw(st.integers(2, 10))
    width = n if metric == "precomputed" else data.draw(st.sampled_from([1, 2, 3, 11]))
    row = st.lists(st.integers(0, 3), min_size=width, max_size=width)
    samples = data.draw(st.lists(row.filter(any), min_size=n, max_size=n))
    end = st.integers(0, n - 1)
    edges = data.draw(st.lists(st.tuples(end, end), max_size=3 * n))
    if metric == "cosine":
        edges += chain(n)  # Tied cosine bridges depend on the BLAS build.
    by_count = {"n_clusters": st.integers(1, n - 1), "compute_full_tree": st.booleans()}
    by_height = {"distance_threshold": st.integers(0, 4)}
    cut = data.draw(st.fixed_dictionaries(by_count) | st.fixed_dictionaries(by_height))
    assert_as_sklearn(samples, linkage, edges, metric=metric, **cut)


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("n_clusters", [99, 100])
def test_auto_stops_early_from_100_clusters(plain_arithmetic, linkage, n_clusters):
    rng = np.random.default_rng(0)
    samples = rng.integers(0, 6, (400, 3)) + 20 * rng.integers(0, 3, (400, 1))
    edges = np.column_stack(kneighbors_graph(samples, 5).nonzero())
    ours = assert_as_sklearn(samples, linkage, edges, n_clusters=n_clusters)
    assert len(ours.children) == (300 if n_clusters == 100 and linkage != "single" else 399)


@pytest.mark.parametrize("n_clusters", [100, 101])
def test_auto_waits_for_a_fiftieth_of_the_samples(plain_arithmetic, n_clusters):
    samples = np.random.default_rng(1).integers(0, 50, (5050, 1))
    ours = assert_as_sklearn(samples, "ward", chain(5050), n_clusters=n_clusters)
    assert len(ours.children) == (5049 if n_clusters == 100 else 4949)


def test_cosine_bridges_at_the_least_angle(plain_arithmetic):
    samples = [[1, 0], [50, 40], [1, 1], [0, 3]]
    ours = assert_as_sklearn(samples, "average", [[0, 1], [2, 3]], metric="cosine", n_clusters=2)
    assert ours.children[0].tolist() == [1, 2]


def test_every_two_components_are_bridged():
    edges = completed_graph(np.array([[0.0], [5.0], [9.0]]), EUCLIDEAN, [])
    assert edges.tolist() == [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]]


@pytest.mark.parametrize("tiny", [1e-17, 2.0**-52])
def test_zero_edges_compete_as_epsilon(tiny):
    complete = np.argwhere(np.ones((4, 4)))
    ours = assert_as_sklearn([[0], [tiny], [tiny], [1]], "single", complete, n_clusters=2)
    assert ours.children[0].tolist() == [0, 1]


def test_a_threshold_counts_heights_that_fall(plain_arithmetic):
    ours = assert_as_sklearn([[0], [10], [1]], "ward", chain(3), distance_threshold=7)
    assert ours.distances[1] < 7 < ours.distances[0]
    assert ours.n_clusters == 2


@pytest.mark.parametrize("linkage", LINKAGES)
def test_an_early_stop_before_any_merge(linkage):
    ours = agglomerate(LINE, linkage, n_clusters=6, connectivity=chain(6), compute_full_tree=False)
    assert ours.labels.tolist() == [0, 1, 2, 3, 4, 5]
    assert ours.children.shape == (5 if linkage == "single" else 0, 2)


def test_without_a_graph_the_tree_is_always_full():
    assert len(agglomerate(LINE, n_clusters=3, compute_full_tree=False).children) == 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"connectivity": [[0, 6]]}, r"edge 0 is \[0, 6\]"),
        ({"connectivity": [[0, 1], [-1, 2]]}, r"edge 1 is \[-1, 2\]"),
        ({"connectivity": [[0, np.inf]]}, "edge 0"),
        ({"connectivity": [[0, 1.5]]}, "whole numbers"),
        ({"connectivity": [[0, np.nan]]}, "whole numbers"),
        ({"connectivity": [[0, 2**70]]}, "whole numbers"),
        ({"connectivity": [["0", "1"]]}, "whole numbers"),
        ({"connectivity": [[0, 1], [2]]}, "different lengths"),
        ({"connectivity": [[]]}, "shape"),
        ({"connectivity": np.eye(6)}, "shape"),
        ({"connectivity": sparse.eye(6)}, "edges"),
        ({"metric": "chebyshev"}, "precomputed"),
        ({"metric": "hamming"}, "precomputed"),
        ({"metric": "jaccard"}, "precomputed"),
        ({"metric": "sqeuclidean"}, "precomputed"),
        ({"compute_full_tree": "yes"}, "compute_full_tree"),
        ({"compute_full_tree": False, "n_clusters": None, "distance_threshold": 1}, "full tree"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(ValueError, match=cause):
        agglomerate(LINE, "average", **{"n_clusters": 2, "connectivity": chain(6), **options})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("edges", [chain(3), []])
def test_overflow_is_refused(linkage, edges):
    with pytest.raises(ValueError, match="overflows"):
        agglomerate([[0], [1e200], [-1e200]], linkage, n_clusters=2, connectivity=edges)


def test_too_many_components_are_refused():
    with pytest.raises(ValueError, match="components"):
        agglomerate(np.zeros((MAX_COMPONENTS + 1, 1)), n_clusters=2, connectivity=[])


@given(st.lists(st.integers(0, 3)))
def test_the_heap_lays_out_ties_as_heapq_does(keys):
    class ByKey(tuple):
        def __lt__(self, other):
            return self[0] < other[0]

    ours = [(key, i) for i, key in enumerate(keys)]
    theirs = [ByKey(entry) for entry in ours]
    heap.heapify(ours)
    heapq.heapify(theirs)
    while theirs:
        assert ours == theirs
        assert heap.pop(ours) == heapq.heappop(theirs)
    assert ours == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("metric", [EUCLIDEAN, COSINE])
@pytest.mark.parametrize(
    ("unit", "offset"), [(1, 0), (0.1, 0), (0.1, 1e6), (1e-162, 0), (1e153, 0)]
)
def test_screening_changes_no_bridge(monkeypatch, metric, unit, offset):
    samples = np.random.default_rng(4).integers(1, 6, (1200, 5)) * unit + offset
    edges = np.array([[i, i + 7] for i in range(1190)])
    screened = bridges(samples, metric, edges)
    monkeypatch.setattr(screen, "FEW_SAMPLES", len(samples))
    assert screened.tolist() == bridges(samples, metric, edges).tolist()


def test_the_fast_sort_is_stable():
    values = np.random.default_rng(2).choice([-1.0, -0.0, 0.0, 2.5], 5000)
    assert trial_order(values).tolist() == values.argsort(kind="stable").tolist()


@pytest.mark.parametrize(("linkage", "metric"), SETTINGS)
def test_compiled_and_plain_give_the_same_bits(every_way, linkage, metric):
    rng = np.random.default_rng(3)
    samples = rng.integers(1, 5, (40, 40 if metric == "precomputed" else 11)) / 10
    options = {"connectivity": rng.integers(0, 40, (35, 2)), "compute_full_tree": False}
    plain, *others = every_way(
        agglomerate, samples, linkage, metric=metric, n_clusters=3, **options
    )
    for other in others:
        assert [np.array(part).tobytes() for part in other] == [
            np.array(p).tobytes() for p in plain
        ]


@pytest.mark.parametrize("linkage", LINKAGES[:3])
def test_a_large_heap_of_ties_is_the_same_without_a_compiler(linkage):
    rng = np.random.default_rng(5)
    samples, edges = rng.integers(0, 3, (300, 2)), rng.integers(0, 300, (1200, 2))
    fit = partial(agglomerate, samples, linkage, n_clusters=1, connectivity=edges)
    np.testing.assert_equal(compiling(always=False)(fit)(), plain_only()(fit)())
