"""DBSCAN: its specification, its grades, and the estimator."""

import json
import re
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import cluster
from sklearn.neighbors import radius_neighbors_graph
from sklearn.utils.estimator_checks import check_estimator
from support import ROOT, golden_cases

from conformance.mistakes.replay import FaultyReference
from conformance.operations import FAMILY_OF_SUITE, completed, judge, reference_answer, stage_of
from conformance.operations.dbscan.cases import AT_EPS, SHORT
from conformance.operations.dbscan.screening import is_robust
from conformance.protocol.case import Case
from conformance.protocol.distances import distances_from, samples_of
from conformance.standalone import scikit
from lodestar_ref import DBSCAN
from lodestar_ref.common.variants import plain_only
from lodestar_ref.dbscan import dbscan

FAMILY = FAMILY_OF_SUITE["dbscan"]
POINTS = np.random.RandomState(0).randint(0, 12, (60, 2))


def case_of(samples, **fields):
    request = completed({"id": "x", "op": "dbscan", "samples": samples, **fields})
    return Case(request=request, expected=scikit.answer(request))


def test_the_specifications_examples():
    text = (ROOT / "docs/spec-dbscan.md").read_text(encoding="utf-8").split("## Examples")[1]
    rows = re.findall(r"\| `(\[.*?)` \| `(.*?)` \| `(.*?)` \| `(.*?)` \| `(.*?)` \|", text)
    assert len(rows) == 3
    for samples, eps, least, *answer in (map(json.loads, row) for row in rows):
        case = case_of(samples, eps=eps, min_samples=least)
        assert [*case.expected.values()] == [*reference_answer(case.request).values()] == answer


def test_fields_that_are_left_out_take_scikit_learns_defaults():
    request = {"op": "dbscan", "samples": [[0], [0.125], [0.25], [0.375], [9]]}
    assert reference_answer(request) == {"labels": [-1] * 5, "core_sample_indices": []}


@pytest.mark.parametrize(
    ("labels", "core", "grade", "stage"),
    [
        ([1, 1, 1, 1, 1, 0, 0, 0, 0, -1], None, "equivalent", "numbering"),
        (None, [7, 1, 2, 3, 5, 6], "equivalent", "numbering"),
        ([0, 0, 0, 0, 1, 1, 1, 1, 1, -1], None, "valid", "borders"),
        ([5, 5, 5, 5, 2, 2, 2, 2, 2, -1], None, "valid", "borders"),
        ([1, 0, 0, 0, 0, 1, 1, 1, 1, -1], None, "wrong", "borders"),
        ([0, 0, 0, 0, 2, 1, 1, 1, 1, -1], None, "wrong", "borders"),
        ([0, 0, 0, 0, -1, 1, 1, 1, 1, -1], None, "wrong", "borders"),
        ([0, 0, 0, 0, 0, 1, 1, 1, 1, 2], None, "wrong", "borders"),
        ([0, -1, 0, 0, 0, 1, 1, 1, 1, -1], None, "wrong", "growth"),
        ([0, 0, 0, 0, 0, 0, 0, 0, 0, -1], None, "wrong", "growth"),
        ([0, 0, 0, 2, 2, 1, 1, 1, 1, -1], None, "wrong", "growth"),
        ([0, 0, 0, 0, 0, 1, 1, 1, 1, -2], None, "wrong", "numbering"),
        ([0, 0, 0, 0, 0, 1, 1, 1, 1], None, "wrong", "numbering"),
        (None, [1, 1, 2, 3, 5, 6, 7], "wrong", "numbering"),
        (None, [0, 1, 2, 3, 4, 5, 6, 7, 8], "wrong", "core"),
    ],
)
def test_grades_and_stages(labels, core, grade, stage):
    case = case_of([[v] for v in (0, 1, 2, 4, 7, 9, 11, 12, 13, 40)], eps=3, min_samples=4)
    answer = {
        "labels": labels or case.expected["labels"],
        "core_sample_indices": core or case.expected["core_sample_indices"],
    }
    assert (judge(case, answer).grade, stage_of(case, answer)) == (grade, stage)
    assert bool(list(FAMILY.difference(case, answer))) == (grade != "equivalent" or bool(labels))


@pytest.mark.parametrize("name", ["border-to-last-cluster", "border-to-lowest-core"])
def test_another_border_rule_is_valid_and_never_wrong(name):
    port = FaultyReference([m for m in FAMILY.mistakes if m.name == name])
    cases = [case for case in golden_cases("dbscan").values() if case.size < 25]
    assert {judge(case, port.answer(case.request)).grade for case in cases} == {"exact", "valid"}


def test_the_notes_are_true():
    for case in (case for case in golden_cases("dbscan").values() if "error" not in case.expected):
        apart = distances_from(samples_of(case.request), case.request["metric"])
        eps, core = case.request["eps"], case.expected["core_sample_indices"]
        if case.note.startswith((AT_EPS, SHORT)):
            assert (eps if AT_EPS in case.note else np.nextafter(eps, np.inf)) in apart, case.id
        if "contested" in case.id:
            labels = np.array(case.expected["labels"])[core]
            assert any(len(set(labels[row[core] <= eps])) > 1 for row in apart), case.id


@pytest.mark.parametrize(
    ("samples", "fields"),
    [
        ([[0, 0, 0], [1, 1, 1]], {"eps": 3**0.5}),
        ([[0.1], [0.4]], {"eps": 0.3}),
        ([[10**9], [10**9 + 1]], {"eps": 1}),
        ([[0], [1]], {"sample_weight": [0.1, 0.9]}),
        ([[0, 1], [5, 0]], {"metric": "precomputed", "eps": 1, "min_samples": 1}),
    ],
)
def test_accidents_are_screened_out(samples, fields):
    assert not is_robust(case_of(samples, **fields).request)


def test_the_estimator_passes_scikit_learns_checks():
    check_estimator(DBSCAN(), on_skip=None)


@pytest.mark.parametrize(
    ("X", "options"),
    [
        (POINTS.astype(np.float32), {"metric": "minkowski", "p": 1}),
        (POINTS.tolist(), {"metric": "chebyshev", "algorithm": "brute"}),
        (POINTS + 1, {"metric": "cosine", "eps": 0.001}),
        (sparse.csr_array(POINTS), {}),
        (radius_neighbors_graph(POINTS, 2, mode="distance"), {"metric": "precomputed"}),
    ],
)
def test_usual_input_gives_scikit_learns_answer(X, options):
    ours, theirs = (kind(**{"eps": 1.5, **options}).fit(X) for kind in (DBSCAN, cluster.DBSCAN))
    assert ours.labels_.tolist() == theirs.labels_.tolist()
    assert ours.labels_.max() > 0
    assert ours.components_.shape == theirs.components_.shape


@pytest.mark.parametrize(
    "options", [{"p": 3}, {"metric": len}, {"metric_params": {"w": [1, 2]}}, {"algorithm": "grid"}]
)
def test_what_is_left_out_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        dbscan(POINTS, **options)


def test_neighbourhoods_are_never_all_held():
    n = 400
    matrix = np.zeros((n, n))
    with plain_only():
        tracemalloc.start()
        dbscan(matrix, metric="precomputed")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < matrix.nbytes / 4
