"""The unconstrained reference against live scikit-learn."""

import json
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

import lodestar_ref
from conformance.datasets.families import dataset
from conformance.operations import reference_answer
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import clustering_request
from conformance.standalone import scikit
from conformance.strategies import FAMILIES, datasets
from lodestar_ref.common.metric import METRICS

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
        *(([[0]] * 20 + [[1e200], [-1e200]], linkage) for linkage in LINKAGES),
        ([[0]] * 10 + [[1.2e154]] * 10, "ward"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_overflow_is_refused(every_way, samples, linkage):
    for answer in every_way(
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


def test_small_work_imports_nothing_heavy():
    script = f"""
import sys, lodestar_ref
for _ in range(1000):
    lodestar_ref.agglomerate({LINE}, n_clusters=2)
lodestar_ref.agglomerate([[1.0] * 150] * 150, "average", metric="precomputed", n_clusters=2)
assert not {{"numba", "scipy", "sklearn", "pandas", "conformance"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
