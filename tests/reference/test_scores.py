import inspect
import tracemalloc
from fractions import Fraction
from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import metrics

import lodestar_ref
from lodestar_ref.scores.labelings import Contingency
from lodestar_ref.scores.pairs import adjusted_rand_index, pair_counts

pytestmark = pytest.mark.filterwarnings("ignore:The number of unique classes")

OF_PAIRS = ["adjusted_rand_score", "rand_score", "fowlkes_mallows_score"]
AVERAGED = ["normalized_mutual_info_score", "adjusted_mutual_info_score"]
OF_LABELINGS = [
    *OF_PAIRS,
    *AVERAGED,
    "mutual_info_score",
    "homogeneity_score",
    "completeness_score",
    "v_measure_score",
]
OF_SAMPLES = ["silhouette_score", "calinski_harabasz_score", "davies_bouldin_score"]
METRICS = ["euclidean", "sqeuclidean", "manhattan", "chebyshev", "hamming", "jaccard", "cosine"]


def assert_as_sklearn(name, *args, within=1e-12, **options):
    ours = getattr(lodestar_ref, name)(*args, **options)
    assert type(ours) is float
    assert ours == pytest.approx(getattr(metrics, name)(*args, **options), rel=within, abs=within)


def clustered(n, features=3, k=4):
    rng = np.random.default_rng(n)
    labels = rng.integers(0, k, n)
    return rng.normal(size=(n, features)) + labels[:, None], labels * 7 - 10


@pytest.mark.parametrize("name", OF_LABELINGS + OF_SAMPLES)
def test_signatures(name):
    def parameters(module):
        found = inspect.signature(getattr(module, name)).parameters.values()
        # Newer versions dropped `sparse`, and of `kwds` only `n_jobs` applies.
        return [
            (p.name, p.kind, p.default) for p in found if p.name not in ("sparse", "kwds", "n_jobs")
        ]

    assert parameters(lodestar_ref) == parameters(metrics)


@pytest.mark.parametrize("name", OF_LABELINGS)
@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from([-5, 0, 1, 10**12]), st.integers(-1, 2)), min_size=5))
def test_any_two_labelings(name, pairs):
    assert_as_sklearn(name, *np.array(pairs).T, within=0 if name in OF_PAIRS else 1e-12)


@pytest.mark.parametrize("name", OF_LABELINGS)
@pytest.mark.parametrize(
    ("true", "pred"),
    [
        ([3], [8]),
        ([4, 4, 4], [9, 9, 9]),
        ([0, 0, 0], [0, 1, 2]),
        ([0, 1, 2], [0, 0, 0]),
        ([0, 1, 2, 3], [0, 0, 1, 1]),
        ([0, 0, 1, 1], [0, 1, 0, 1]),
        (["b", "a", "b", "c"], [True, False, False, True]),
        (pd.Series(["b", "a", "b", "c"]), [1.0, 2.0, 2.0, 1.0]),
        (np.array([-128, 127] * 50, np.int8), np.arange(100, dtype=np.uint64) % 3),
    ],
)
def test_degenerate_and_unusual_labelings(name, true, pred):
    assert_as_sklearn(name, true, pred)


@pytest.mark.parametrize("name", OF_LABELINGS)
def test_no_samples(name):
    if name == "mutual_info_score":
        with pytest.raises(ValueError, match="at least one sample"):
            lodestar_ref.mutual_info_score([], [])
    else:
        assert getattr(lodestar_ref, name)([], []) == (name != "fowlkes_mallows_score")


@pytest.mark.parametrize("n", range(2, 8))
def test_equal_singletons_match_perfectly(n):
    assert lodestar_ref.adjusted_mutual_info_score(range(n), range(n, 0, -1)) == 1.0
    assert lodestar_ref.adjusted_rand_score(range(n), range(n, 0, -1)) == 1.0


@pytest.mark.parametrize("name", OF_LABELINGS)
def test_sizes_whose_products_pass_64_bits(name):
    rng = np.random.default_rng(0)
    true = rng.integers(0, 2, 200_000)
    pred = np.where(rng.random(len(true)) < 0.2, 2, true)
    assert_as_sklearn(name, true, pred, within=1e-9 if name in AVERAGED else 1e-12)


def test_pair_counts_that_pass_64_bits():
    half = 2**33
    sizes, index = np.array([2 * half, half]), np.array([0, 0, 1])
    table = Contingency(3 * half, sizes, sizes[::-1], index, 1 - index[::-1], np.full(3, half))
    within = comb(2 * half, 2) + comb(half, 2)
    chance = Fraction(within**2, comb(3 * half, 2))
    exact = (3 * comb(half, 2) - chance) / (within - chance)
    assert adjusted_rand_index(pair_counts(table)) == pytest.approx(float(exact), rel=1e-15)


@pytest.mark.parametrize("big", [2**63, 2**80])
def test_huge_labels_stay_apart(big):
    assert lodestar_ref.adjusted_rand_score([big, big + 1, -1, -1], [0, 1, 2, 2]) == 1.0


def test_options():
    true, pred = np.random.default_rng(1).integers(0, [[3], [6]], (2, 50))
    for name in AVERAGED:
        for method in ["min", "geometric", "max"]:
            assert_as_sklearn(name, true, pred, average_method=method)
    assert_as_sklearn("v_measure_score", true, pred, beta=2.5)
    counts = [[3, 0, 1], [0, 0, 0], [1, 4, 2]]
    for form in [np.array, sparse.coo_matrix, sparse.csr_array]:
        assert_as_sklearn("mutual_info_score", None, None, contingency=form(counts))


@pytest.mark.parametrize("name", OF_SAMPLES)
@pytest.mark.parametrize(("n", "features"), [(30, 1), (600, 11)])
def test_scores_of_samples(name, n, features):
    assert_as_sklearn(name, *clustered(n, features), within=1e-10)


@pytest.mark.parametrize("name", OF_SAMPLES)
@pytest.mark.parametrize(
    ("samples", "labels"),
    [
        ([[1], [1], [1], [1]], [0, 0, 1, 1]),
        ([[1], [1], [5], [5]], [0, 0, 1, 1]),
        ([[0], [4], [1], [3]], [0, 0, 1, 1]),
        ([[0], [4], [1], [3], [9]], [0, 0, 1, 1, 2]),
        ([[0], [1e-9], [5e-9], [7e-9]], ["a", "a", "b", "b"]),
    ],
)
def test_degenerate_clusters(name, samples, labels):
    assert_as_sklearn(name, np.array(samples, dtype=float), labels)


@pytest.mark.parametrize("name", OF_SAMPLES)
def test_an_offset_changes_nothing(name):
    samples, labels = np.array([[0.0], [2], [5], [9]]), [0, 0, 1, 1]
    score = getattr(lodestar_ref, name)
    assert score(samples + 1e12, labels) == score(samples, labels)


@pytest.mark.filterwarnings("ignore:Data was converted to boolean")
@pytest.mark.parametrize("metric", METRICS)
def test_silhouette_metrics(metric):
    samples, labels = clustered(40)
    samples[:2] = 0
    assert_as_sklearn("silhouette_score", samples.round(), labels, metric=metric)


@pytest.mark.parametrize("drawn", [{}, {"sample_size": 20, "random_state": 5}])
def test_silhouette_of_a_matrix_and_of_a_draw(drawn):
    samples, labels = clustered(40, 40)
    lopsided = np.abs(samples) * (1 - np.eye(40))
    assert_as_sklearn("silhouette_score", samples, labels, **drawn)
    assert_as_sklearn("silhouette_score", lopsided, labels, metric="precomputed", **drawn)


def test_silhouette_memory_is_linear(always_compiled):
    samples, labels = clustered(4000, k=2000)
    lodestar_ref.silhouette_score(samples, labels)
    tracemalloc.start()
    lodestar_ref.silhouette_score(samples, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500 * len(samples)


THREE, SPLIT = [[0], [1], [5]], [0, 0, 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("names", "args", "options", "cause"),
    [
        (OF_LABELINGS, ([0, 1], [0]), {}, "same samples"),
        (OF_LABELINGS, ([[0], [1]], [0, 1]), {}, "flat"),
        (OF_LABELINGS, ([[0], 1], [0, 1]), {}, "flat"),
        (OF_LABELINGS, ([0, np.nan], [0, 1]), {}, "NaN"),
        (OF_LABELINGS, ([0, None], [0, 1]), {}, "all numbers or all text"),
        (AVERAGED, ([0], [0]), {"average_method": "median"}, "average_method"),
        (["v_measure_score"], ([0], [0]), {"beta": -1}, "beta"),
        (["mutual_info_score"], (None, None), {"contingency": [[1, -1]]}, "counts"),
        (OF_SAMPLES, (THREE, [0, 0, 0]), {}, "at least 2 clusters"),
        (OF_SAMPLES, (THREE, [0, 1, 2]), {}, "fewer clusters than samples"),
        (OF_SAMPLES, (THREE, [0, 1]), {}, "same samples"),
        (OF_SAMPLES, ([[0], [np.nan], [5]], SPLIT), {}, "NaN"),
        (OF_SAMPLES, ([[0], [1], [1e200]], SPLIT), {}, "overflows"),
        (["silhouette_score"], (THREE, SPLIT), {"metric": "precomputed"}, "square"),
        (["silhouette_score"], (np.ones((3, 3)), SPLIT), {"metric": "precomputed"}, "diagonal"),
        (["silhouette_score"], (np.eye(3) - 1, SPLIT), {"metric": "precomputed"}, "negative"),
        (["silhouette_score"], (THREE, SPLIT), {"sample_size": 0}, "sample_size"),
    ],
)
def test_refusals(names, args, options, cause):
    for name in names:
        with pytest.raises(ValueError, match=cause):
            getattr(lodestar_ref, name)(*args, **options)


@pytest.mark.parametrize("cells", [100, 10_000])
def test_every_variant_gives_the_plain_bits(every_way, cells, monkeypatch):
    monkeypatch.setattr("lodestar_ref.fast.scores_arrays.CELLS", cells)
    samples, labels = clustered(40, 11)
    labels[0] = -1
    calls = [(name, samples, {}) for name in OF_SAMPLES]
    calls += [("silhouette_samples", samples, {"metric": metric}) for metric in METRICS]
    calls += [
        ("silhouette_samples", np.abs(labels[:, None] - labels) / 3, {"metric": "precomputed"}),
        ("adjusted_mutual_info_score", np.arange(40) % 3, {}),
    ]
    for name, first, options in calls:
        plain, *others = every_way(getattr(lodestar_ref, name), first, labels, **options)
        assert all(np.array_equal(plain, other) for other in others), (name, options)


def test_a_silhouette_takes_what_scikit_learns_does():
    samples, labels = np.array([[0, 1], [1, 1], [5, 0], [6, 2], [20, 0]]), [0, 0, 1, 1, 1]
    matrix = metrics.pairwise_distances(samples).astype(np.float32) + np.eye(5, dtype="f") * 1e-6
    for rows, grouping, options in [
        (sparse.csr_matrix(samples), labels, {}),
        (samples, np.c_[labels], {"n_jobs": 2}),
        (matrix, labels, {"metric": "precomputed"}),
    ]:
        theirs = metrics.silhouette_samples(rows, labels, **options)
        assert lodestar_ref.silhouette_samples(rows, grouping, **options) == pytest.approx(theirs)
        assert lodestar_ref.silhouette_score(rows, grouping, **options) == pytest.approx(
            theirs.mean()
        )
