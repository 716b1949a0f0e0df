import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.distance import cdist

from conformance.datasets.neighbours import neighbour_edges
from conformance.operations.agglomerative.explaining.first_departure import nearest_pairs
from conformance.operations.agglomerative.fitting import AgglomerativeFit, ties
from conformance.own_data.reordering import try_reorderings
from conformance.protocol.fitting import Data

GRIDS = arrays(
    int,
    st.tuples(st.integers(4, 14), st.integers(1, 3)),
    elements=st.integers(1, 7),
    fill=st.nothing(),
)


def fit(samples, linkage, **settings):
    data = Data(np.array(samples, float), list(range(len(samples))), None, ["x"], [])
    return AgglomerativeFit(data, {"linkage": linkage, "n_clusters": 2, **settings})


@pytest.mark.parametrize(
    ("linkage", "metric"),
    [
        ("ward", "euclidean"),
        ("complete", "manhattan"),
        ("average", "cosine"),
        ("average", "precomputed"),
        ("single", "euclidean"),
    ],
)
@given(samples=GRIDS, graph=st.booleans())
def test_tied_merges_are_those_with_several_nearest_pairs(linkage, metric, samples, graph):
    samples = cdist(samples, samples) if metric == "precomputed" else samples
    result = fit(
        samples, linkage, metric=metric, **{"neighbors": len(samples) // 2} if graph else {}
    )
    request, children = result.request, result.tree["children"]
    assert result.tied.rows == [
        row
        for row in range(len(children))
        if len(nearest_pairs(request, children[:row], result.slack)) > 1
    ]


def test_a_tie_that_leaves_no_equal_heights_is_found_and_moves_the_partition():
    result = fit([[0], [1], [2]], "ward")
    orders = try_reorderings(result, 20, 0)
    assert result.tied == ([0], True)
    assert 0 < orders.changed < 20
    assert orders.lowest_ari == -0.5
    assert orders.changes.sum() == orders.changed
    assert try_reorderings(result, 20, 0).changes.tolist() == orders.changes.tolist()


@pytest.mark.parametrize("settings", [{}, {"neighbors": 3}, {"metric": "precomputed"}])
def test_without_ties_no_order_moves_the_partition(settings):
    samples = np.random.default_rng(0).random((15, 2))
    samples = cdist(samples, samples) if "metric" in settings else samples
    result = fit(samples, "average", **settings)
    assert (result.tied.rows, try_reorderings(result, 10, 0).changed) == ([], 0)


def test_past_the_limit_the_count_is_called_a_lower_bound(monkeypatch):
    monkeypatch.setattr(ties, "MOST_STEPS", 0)
    assert "at least 0 of 2 merges" in fit([[0], [1], [2]], "ward").ties()


@given(GRIDS, st.sampled_from(["euclidean", "cityblock", "hamming"]))
def test_neighbours_are_the_nearest_others_and_ties_go_to_the_lowest(samples, metric):
    apart = cdist(samples, samples, metric)
    others = apart + np.diag([np.inf] * len(samples))
    wanted = [[i, j] for i, row in enumerate(others) for j in row.argsort(kind="stable")[:3]]
    assert neighbour_edges(samples, 3, metric) == wanted
    assert neighbour_edges(apart, 3, "precomputed") == wanted
