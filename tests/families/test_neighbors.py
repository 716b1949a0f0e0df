"""The neighbour graph: its specification, its grades, and the function."""

import json
import re
from math import nextafter

import numpy as np
import pytest
from scipy import sparse
from sklearn import neighbors
from support import ROOT, golden_cases

from conformance.operations import completed, reference_answer, stage_of
from conformance.protocol.case import Case
from conformance.protocol.verdicts import Grade
from conformance.runner.adapter import Reply
from conformance.runner.run import agrees, judge_outcome
from conformance.standalone import scikit
from lodestar_ref import kneighbors_graph

REQUEST = {"id": "x", "op": "kneighbors_graph", "samples": [[0], [0], [1], [3]], "n_neighbors": 2}
POINTS = np.random.RandomState(0).rand(30, 3)


def test_the_specifications_examples():
    text = (ROOT / "docs/spec-neighbors.md").read_text(encoding="utf-8").split("## Examples")[1]
    rows = re.findall(r'\| `(".*?)` \| `(.*?)` \| `(.*?)` \| `(.*?)` \|', text)
    assert len(rows) == 2
    for mode, include_self, indices, data in (map(json.loads, row) for row in rows):
        request = completed(REQUEST | {"mode": mode, "include_self": include_self})
        answer = reference_answer(request)
        assert answer == {"indices": indices, "data": data}
        assert agrees(Case(request=request, expected=scikit.answer(request)), answer)


@pytest.mark.parametrize(
    ("row", "values", "grade", "passes", "stage"),
    [
        ([0, 2], [3, 2], "equivalent", True, None),
        ([2, 1], [2, 3], "valid", True, None),
        ([1, 2], [3, 2], "valid", True, None),
        ([2, 0], [2, nextafter(3, 4)], "close", False, "edges"),
        ([2, 1], [2, nextafter(3, 4)], "valid", False, "edges"),
        ([0, 2], [2, 3], "wrong", False, "edges"),
        ([2, 1], [4, 9], "wrong", False, "edges"),
        ([2], [2], "wrong", False, "edges"),
        ([2, 0, 1], [2, 3, 3], "wrong", False, "edges"),
        ([0, 1], [3, 3], "wrong", False, "selection"),
        ([0, 1], [2, 3], "wrong", False, "selection"),
        ([2, 2], [2, 2], "wrong", False, "selection"),
        ([2, -4], [2, 3], "wrong", False, "selection"),
        ([3, 2], [0, 2], "wrong", False, "self"),
    ],
)
def test_grades_of_the_last_row(row, values, grade, passes, stage):
    request = completed(REQUEST | {"mode": "distance"})
    case = Case(request=request, expected=reference_answer(request))
    answer = {
        "indices": [*case.expected["indices"][:3], row],
        "data": [*case.expected["data"][:3], values],
    }
    result, _ = judge_outcome(case, Reply("x", answer), labels=True)
    assert (result.grade, result.passes(Grade.EXACT)) == (grade, passes)
    assert passes or stage_of(case, answer) == stage


def test_the_opposite_tie_rule_passes_every_case():
    for case in (c for c in golden_cases("neighbors").values() if "error" not in c.expected):
        if case.size < 20 and case.request["metric"] != "precomputed":
            answer = reference_answer(case.request | {"samples": case.request["samples"][::-1]})
            indices = [[case.size - 1 - j for j in row] for row in answer["indices"][::-1]]
            assert agrees(case, {"indices": indices, "data": answer["data"][::-1]}), case.id


@pytest.mark.parametrize(
    ("X", "options"),
    [
        (POINTS, {}),
        (POINTS.tolist(), {"mode": "distance", "p": 1}),
        (POINTS, {"mode": "distance", "metric": "cosine"}),
        (sparse.csr_array(POINTS), {"include_self": "auto"}),
        (neighbors.kneighbors_graph(POINTS, 6, mode="distance"), {"metric": "precomputed"}),
    ],
)
def test_usual_input_gives_scikit_learns_matrix(X, options):
    if options.get("metric") == "precomputed":
        options = options | {"mode": "distance"}
        theirs = neighbors.kneighbors_graph(POINTS, 3, mode="distance")
    else:
        theirs = neighbors.kneighbors_graph(X, 3, **options)
    ours = kneighbors_graph(X, 3, **options)
    assert ours.format == "csr"
    np.testing.assert_allclose(ours.toarray(), theirs.toarray(), rtol=1e-9)


def test_a_sparse_matrix_with_too_few_distances_is_refused():
    graph = neighbors.kneighbors_graph(POINTS, 2, mode="distance")
    with pytest.raises(ValueError, match="missing"):
        kneighbors_graph(graph, 3, metric="precomputed")
