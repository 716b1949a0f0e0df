"""The variants that search for near samples give the plain code's answers, to the bit."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import dbscan

from conformance.datasets.families import FAMILIES, dataset
from lodestar_ref.agglomerative.spanning import spanning_merges
from lodestar_ref.common.space import as_space, reduced_distances
from lodestar_ref.common.variants import plain_only
from lodestar_ref.dbscan.clusters import cluster
from lodestar_ref.fast.compiler import compiling
from lodestar_ref.fast.spatial import pairs
from lodestar_ref.fast.spatial.pairs import PairSearch
from lodestar_ref.fast.spatial.screened import is_quicker_screened, nearest_screened
from lodestar_ref.fast.spatial.shortlist import nearest_shortlisted, suits_shortlists
from lodestar_ref.fast.spatial.spanning import merges_on_tree, prim_order
from lodestar_ref.fast.spatial.tree import new_tree
from lodestar_ref.neighbors.nearest import distances_to_all, nearest_rows

METRICS = ["euclidean", "euclidean", "manhattan", "chebyshev"]
quick = settings(max_examples=40, deadline=None, derandomize=True)
spaces = st.builds(
    lambda family, n, features, seed, metric: as_space(dataset(family, n, features, seed), metric),
    st.sampled_from(list(FAMILIES)),
    st.sampled_from([65, 96, 129, 170]),
    st.sampled_from([1, 2, 3, 5]),
    st.integers(0, 99),
    st.sampled_from(METRICS),
)


def assert_variants_agree(step, *arguments):
    with plain_only():
        wanted = step(*arguments)
    for always in (False, True):
        with compiling(always):
            np.testing.assert_equal(step(*arguments), wanted)


@quick
@given(spaces, st.integers(1, 40), st.sampled_from([[1], [0, 1, 2.5], [-1, 2], [0.1, 0.7, 1.3]]))
def test_dbscan(space, rank, choices):
    eps = np.sort(distances_to_all(space, 0))[rank] or 1.0
    weights = np.random.RandomState(rank).choice(choices, len(space.samples)).astype(float)
    assert_variants_agree(cluster, space, float(eps), 1 + rank * 2 // 3, weights)


@quick
@given(spaces, st.integers(1, 8), st.booleans())
def test_nearest_neighbours(space, k, include_self):
    assert_variants_agree(nearest_rows, space, k, include_self)


@quick
@given(spaces)
def test_prims_order(space):
    with plain_only():
        merges, heights = spanning_merges(*space)
    np.testing.assert_equal(prim_order(space), ([0, *merges[:, 1]], [0, *heights]))


def tied_samples(kind, features, random):
    side = round(1200 ** (1 / features))
    if kind == "grid":
        return random.permutation(np.indices([side] * features).reshape(features, -1).T)
    if kind == "apart":  # Under Chebyshev distance, every pair across the gap ties.
        return random.randint(side, size=(1200, features)) + np.eye(features)[0] * 99 * (
            random.rand(1200, 1) < 0.5
        )
    spread = (random.randn(1200, features) * side / 3).round()  # It holds zeros of both signs.
    return spread / 10 if kind == "tenths" else spread


@pytest.mark.parametrize("kind", ["grid", "apart", "bell", "tenths"])
@pytest.mark.parametrize("metric", METRICS[1:])
def test_prims_order_through_many_tied_leaves(kind, metric):
    for features in (2, 4):
        space = as_space(tied_samples(kind, features, np.random.RandomState(features)), metric)
        with compiling(False):
            merges, heights = spanning_merges(*space)
        np.testing.assert_equal(prim_order(space), ([0, *merges[:, 1]], [0, *heights]))


@pytest.mark.parametrize("rounded", [False, True])
def test_deep_trees_of_separate_blobs(rounded):
    random = np.random.RandomState(0)
    samples = random.randn(2500, 3) * 4 + random.rand(12, 3)[random.randint(12, size=2500)] * 150
    space = as_space(samples.round() if rounded else samples, "euclidean")
    for step, arguments, variant in (
        (cluster, (space, 2.0, 5, np.ones(2500)), None),
        (nearest_rows, (space, 40, False), None),
        (spanning_merges, space, lambda *_: merges_on_tree(space, 0)),
    ):
        with compiling(False):
            wanted = step(*arguments)
        with compiling(True):
            np.testing.assert_equal((variant or step)(*arguments), wanted)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("features", [2, 16])
def test_the_screen_loses_no_pair_at_exactly_the_radius(family, features):
    space, everyone = as_space(dataset(family, 300, features), "euclidean"), np.arange(300)
    squares = np.array([reduced_distances(space, i) for i in everyone])
    search = PairSearch(space, float(np.sort(squares[0])[5]))
    search.screens = True
    found = []
    search.visit(everyone, everyone, lambda *both: found.extend(np.transpose(both).tolist()))
    assert sorted(map(sorted, found)) == np.argwhere(np.triu(squares <= search.radius)).tolist()


@pytest.mark.parametrize("threaded_seconds", [0, np.inf])
def test_dbscan_on_many_features(threaded_seconds, monkeypatch):
    monkeypatch.setattr(pairs, "THREADED_SECONDS", threaded_seconds)
    space = as_space(np.random.RandomState(0).rand(1500, 16), "euclidean")
    assert PairSearch(space, 0.81).screens
    with compiling(False):
        found = cluster(space, 0.9, 5, np.ones(1500))
    np.testing.assert_equal(found, dbscan(space.samples, 0.9))
    assert found[1].max() > 1


@pytest.mark.parametrize("family", FAMILIES)
def test_the_sweep_loses_no_pair_at_exactly_the_radius(family):
    for features, metric in enumerate(METRICS, 1):
        space = as_space(dataset(family, 600, features), metric)
        reduced = np.array([reduced_distances(space, i) for i in range(600)])
        search, found = PairSearch(space, float(np.sort(reduced[0])[5])), np.zeros((600, 600))
        search.visit(np.arange(600), np.arange(600), partial(count_pairs, found))
        np.testing.assert_equal(found, reduced <= search.radius)


def count_pairs(counts, i, j):
    np.add.at(counts, (i, j), 1)


def test_distinct_samples_at_distance_zero_are_left_to_the_other_code():
    assert prim_order(as_space(np.arange(70.0)[:, None] * 1e-200, "euclidean")) is None


@pytest.mark.parametrize("family", FAMILIES)
def test_long_rows_and_screened_rows_break_ties_as_the_plain_ones_do(family):
    space = as_space(dataset(family, 300, 11), "euclidean")
    assert_variants_agree(nearest_rows, space, 35, True)
    for include_self in (False, True):
        with plain_only():
            wanted = nearest_rows(space, 7, include_self)
        np.testing.assert_equal(nearest_screened(space.samples, 7, include_self), wanted)


@pytest.mark.parametrize("family", FAMILIES)
def test_shortlists_break_ties_as_the_plain_rows_do_or_decline(family):
    for features, metric in enumerate(METRICS, 1):
        space = as_space(dataset(family, 200, features), metric)
        with plain_only():
            wanted = nearest_rows(space, 4, features == 2)
            wider = nearest_rows(space, 133, True)[1]
        if found := nearest_shortlisted(space, 4, features == 2):
            np.testing.assert_equal(found, wanted)
        else:
            assert np.isclose(wanted[1][:, -1], wider[:, -1], 1e-8, 1e-149).any()


def test_many_copies_of_a_sample_rule_shortlists_out():
    samples = np.random.RandomState(0).rand(3000, 3)
    assert suits_shortlists(as_space(samples, "euclidean"))
    assert not suits_shortlists(as_space(samples.round(), "euclidean"))


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-170, 0), (1e130, 0), (1, 1e9)])
def test_neighbours_on_many_features(scale, offset):
    space = as_space(np.random.RandomState(0).rand(1100, 12) * scale + offset, "euclidean")
    with compiling(False):
        wanted = nearest_rows(space, 5, False)
    np.testing.assert_equal(nearest_screened(space.samples, 5, False), wanted)


def test_neighbours_are_screened_only_where_the_tree_prunes_little():
    uniform = np.random.RandomState(0).rand(1024, 12)
    for samples, screened in ((uniform, True), (uniform + np.arange(1024)[:, None], False)):
        space = as_space(samples, "euclidean")
        with compiling(True):
            assert is_quicker_screened(space, new_tree(space), 5) == screened
