"""The unconstrained reference against live scikit-learn."""

import json
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

import lodestar_ref
from conformance.datasets.families import dataset
from conformance.mistakes.replay import FaultyReference
from conformance.operations import reference_answer
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import clustering_request
from conformance.standalone import scikit
from conformance.strategies import FAMILIES, datasets
from lodestar_ref.agglomerative.linkage import WARD
from lodestar_ref.common.metric import EUCLIDEAN, METRICS
from lodestar_ref.fast.agglomerative.layout import BLOCK, REACH, reserve_workspace, store_in
from lodestar_ref.fast.agglomerative.merges import chain_on_table
from lodestar_ref.fast.agglomerative.paging import WORTH_A_THREAD
from lodestar_ref.fast.compiler import compiled

KNOWN = [
    json.loads(line) for line in (ROOT / "tests/data/known-cases.jsonl").read_text().splitlines()
]
LINE = [[0], [1], [5], [6], [20]]


def request_for(samples, linkage, metric, **cut):
    if linkage == "ward":
        metric = "euclidean"
    if metric == "precomputed":
        samples = [[abs(a[0] - b[-1]) for b in samples] for a in samples]
    return clustering_request("live", samples, linkage, metric, **cut)


def assert_same(ours, theirs):
    assert "error" in ours if "error" in theirs else json.dumps(ours) == json.dumps(theirs)


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["request"]["id"])
def test_known_cases(case):
    assert_same(reference_answer(case["request"]), case["expected"])


@settings(max_examples=600)
@given(
    datasets(*FAMILIES, max_features=9),
    st.sampled_from(LINKAGES),
    st.sampled_from(list(METRICS)),
    st.data(),
)
def test_agrees_with_scikit_learn(plain_arithmetic, samples, linkage, metric, data):
    if metric == "jaccard":  # Before SciPy 1.15, other values were not read as booleans.
        samples = [[int(value != 0) for value in row] for row in samples]
    request = request_for(
        samples, linkage, metric, n_clusters=data.draw(st.integers(1, len(samples)))
    )
    expected = scikit.answer(request)
    assert_same(reference_answer(request), expected)
    if "distances" in expected:
        request["distance_threshold"] = data.draw(st.sampled_from(expected["distances"]))
        del request["n_clusters"]
        assert_same(reference_answer(request), scikit.answer(request))


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize(
    "family", ["alphabet", "funnel", "mirrored", "tenths", "floats", "lattice"]
)
def test_agrees_across_tiles_and_squeezes(plain_arithmetic, always_compiled, family, linkage):
    request = request_for(dataset(family, 1500, 5), linkage, "euclidean", n_clusters=300)
    assert_same(reference_answer(request), scikit.answer(request))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("linkage", LINKAGES)
def test_plain_and_compiled_give_the_same_bits(both_ways, linkage, metric):
    for family, n, features in (("tenths", 40, 7), ("simplex", 12, 6), ("signed", 90, 2)):
        samples = [[value + 0.5 for value in row] for row in dataset(family, n, features)]
        plain, compiled = both_ways(
            reference_answer, request_for(samples, linkage, metric, n_clusters=n // 2)
        )
        assert "children" in plain
        assert_same(plain, compiled)


@pytest.mark.parametrize("n", [73, 145, 600, 2500])
def test_the_most_rows_that_can_be_stored_fit(plain_arithmetic, n):
    """Every sample pairs up before any two pairs do. Plain runs would fail on a row out of bounds."""
    samples = [[10 * (i // 2) + i % 2 - (i // 2) ** 2 / 1e4] for i in range(n)]
    request = request_for(samples, "average", "euclidean", n_clusters=2)
    answer = FaultyReference([]).answer(request) if n < 1000 else reference_answer(request)
    assert_same(answer, scikit.answer(request))


@pytest.mark.parametrize("family", ["floats", "alphabet", "funnel", "lattice"])
def test_no_distance_lies_where_the_paging_thread_writes(family):
    samples = np.array(dataset(family, 2000, 8), dtype=np.float64)
    workspace = reserve_workspace(samples, EUCLIDEAN, WARD)
    workspace[:] = -7.0
    compiled(chain_on_table)(samples, EUCLIDEAN, WARD, workspace)
    store = store_in(workspace, samples, EUCLIDEAN)
    assert (store[::BLOCK] == -7.0).all()
    assert (store[int(store[REACH]) + BLOCK :] == -7.0).all()


def test_a_fit_with_the_paging_thread_agrees_and_leaves_no_thread(
    plain_arithmetic, always_compiled
):
    samples = dataset("alphabet", 4000, 12)
    assert len(reserve_workspace(np.array(samples), EUCLIDEAN, WARD)) > WORTH_A_THREAD
    request = request_for(samples, "ward", "euclidean", n_clusters=7)
    expected, threads = scikit.answer(request), threading.active_count()
    assert_same(reference_answer(request), expected)
    samples[-1][0] = 1e200
    with pytest.raises(ValueError, match="overflow"):
        lodestar_ref.build_tree(samples)
    assert threading.active_count() == threads


def test_one_tree_answers_every_cut():
    tree = lodestar_ref.build_tree(LINE, "complete")
    assert lodestar_ref.cut_tree(tree, n_clusters=3).labels.tolist() == [2, 2, 0, 0, 1]
    assert lodestar_ref.cut_tree(tree, distance_threshold=6).n_clusters == 3


@pytest.mark.parametrize(
    ("samples", "options", "cause"),
    [
        ([[0], [np.nan]], {}, "NaN at row 1"),
        ([[0, -np.inf], [1, 1]], {}, "infinity at row 0, feature 1"),
        ([[0]], {"n_clusters": 1}, "at least 2 samples"),
        ([0, 1, 2], {}, "shape"),
        ([[], []], {}, "shape"),
        ([[0], [1, 2]], {}, "one length"),
        ([["a"], ["b"]], {}, "numbers"),
        ([[1j], [2]], {}, "complex"),
        ([[10**400], [2]], {}, "numbers"),
        (LINE, {"n_clusters": 6}, "more than the 5 samples"),
        (LINE, {"n_clusters": 0}, "at least 1"),
        (LINE, {"n_clusters": 2.5}, "whole number"),
        (LINE, {"n_clusters": None}, "exactly one"),
        (LINE, {"distance_threshold": 1.0}, "exactly one"),
        (LINE, {"n_clusters": None, "distance_threshold": -1}, "not negative"),
        (LINE, {"n_clusters": None, "distance_threshold": np.nan}, "finite"),
        (LINE, {"n_clusters": None, "distance_threshold": np.inf}, "finite"),
        (LINE, {"linkage": "median"}, "unknown linkage"),
        (LINE, {"metric": "manhattan"}, "euclidean metric only"),
        (LINE, {"linkage": "single", "metric": "canberra"}, "jaccard.*precomputed"),
        (LINE, {"linkage": "single", "metric": "cosine"}, "zero vector at row 0"),
        (LINE, {"linkage": "single", "metric": "precomputed"}, "square"),
    ],
)
def test_refusals_name_their_cause(samples, options, cause):
    with pytest.raises(ValueError, match=cause):
        lodestar_ref.agglomerate(samples, **{"n_clusters": 2} | options)


@pytest.mark.parametrize(
    ("samples", "linkage"),
    [
        *(([[0], [1e200], [-1e200]], linkage) for linkage in LINKAGES),
        ([[0]] * 4 + [[1.2e154]] * 4, "ward"),
    ],
)
def test_overflow_is_refused(both_ways, samples, linkage):
    for answer in both_ways(
        reference_answer, request_for(samples, linkage, "euclidean", n_clusters=2)
    ):
        assert "overflow" in answer["error"]


def test_any_kind_of_array_gives_one_answer_and_is_left_alone():
    points = np.array(dataset("alphabet", 30, 4), dtype=np.float64)
    frozen = points.copy()
    frozen.flags.writeable = False
    wanted = lodestar_ref.build_tree(points.tolist())
    for array in (
        points,
        frozen,
        np.asfortranarray(points),
        points.astype(np.uint8),
        points.astype(">f4"),
    ):
        assert all(map(np.array_equal, lodestar_ref.build_tree(array), wanted))
        assert np.array_equal(array, frozen)


def test_a_deep_tree_in_linear_memory(always_compiled):
    samples = (np.arange(6000.0) ** 2)[:, None]
    lodestar_ref.agglomerate(samples, "single", n_clusters=2)  # Compiling takes memory of its own.
    tracemalloc.start()
    result = lodestar_ref.agglomerate(samples, "single", n_clusters=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.labels.tolist() == [0] * 5999 + [1]
    assert peak < 500 * len(samples)


@pytest.mark.parametrize("n", [600, 10_000])
def test_workspace_stays_below_a_condensed_matrix(n):
    assert len(reserve_workspace(np.zeros((n, 2)), EUCLIDEAN, WARD)) <= n * (n - 1) // 2


def test_a_fit_too_large_for_memory_is_refused_with_its_size():
    with pytest.raises(ValueError, match=r"3,000,000 samples need up to 22,8\d\d\.\d GB"):
        lodestar_ref.agglomerate(np.zeros((3_000_000, 1)), n_clusters=2)


def test_small_work_imports_nothing_heavy():
    script = f"""
import sys, lodestar_ref
for _ in range(5000):
    lodestar_ref.agglomerate({LINE}, n_clusters=2)
lodestar_ref.agglomerate([[1.0] * 150] * 150, "average", metric="precomputed", n_clusters=2)
assert not {{"numba", "scipy", "sklearn", "pandas", "conformance"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
