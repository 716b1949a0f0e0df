"""The grader: no false failure, and no false pass."""

from copy import deepcopy
from itertools import combinations, product
from math import dist, inf, nextafter, sqrt
from statistics import fmean

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import golden_cases

from conformance.operations import judge
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import clustering_request
from conformance.protocol.case import Case
from conformance.protocol.verdicts import Grade, largest_ulp_gap
from conformance.standalone import scikit
from conformance.strategies import FAMILIES, datasets

CASE = golden_cases()["complete/line-5/k5"]
SMALL_VALUES = (
    "alphabet",
    "signed",
    "binary",
    "lattice",
    "line",
    "duplicates",
    "simplex",
    "mirrored",
)


@st.composite
def cases(draw, *families, graph=False):
    samples = draw(datasets(*families, min_samples=3, max_samples=9))
    n = len(samples)
    more = {"n_clusters": draw(st.integers(1, n))}
    if graph:
        extra = draw(st.lists(st.lists(st.integers(0, n - 1), min_size=2, max_size=2), max_size=n))
        more["connectivity"] = [[i, i + 1] for i in range(n - 1)] + extra
    request = clustering_request("drawn", samples, draw(st.sampled_from(LINKAGES)), **more)
    return Case(request=request, expected=scikit.answer(request))


def apart(request, first, second):
    """The linkage's definition, written the slow way."""
    points, linkage = request["samples"], request["linkage"]
    if linkage == "ward":
        centres = [np.mean([points[i] for i in side], axis=0) for side in (first, second)]
        return sqrt(2 * len(first) * len(second) / (len(first) + len(second))) * dist(*centres)
    over = {"single": min, "complete": max, "average": fmean}[linkage]
    return over([dist(points[i], points[j]) for i, j in product(first, second)])


def clustered(request, choose):
    """`choose` gets every pair of clusters as (distance, a, b), nearest first."""
    n = len(request["samples"])
    members, answer = {i: [i] for i in range(n)}, {"children": [], "distances": []}
    for node in range(n, 2 * n):
        if len(members) == request["n_clusters"]:
            label = {i: number for number, cluster in enumerate(members.values()) for i in cluster}
            answer |= {"labels": [label[i] for i in range(n)], "n_clusters": len(members)}
        if len(members) > 1:
            pairs = sorted(
                (apart(request, members[a], members[b]), a, b) for a, b in combinations(members, 2)
            )
            height, a, b = choose(pairs)
            answer["children"].append([b, a])
            answer["distances"].append(height)
            members[node] = members.pop(a) + members.pop(b)
    return answer


@given(cases(*FAMILIES))
def test_scikit_learns_answer_is_exact(case):
    assert judge(case, deepcopy(case.expected)).grade == Grade.EXACT


@settings(max_examples=300)
@given(cases(*SMALL_VALUES), st.randoms())
def test_any_legal_tie_break_is_at_least_valid(case, random):
    answer = clustered(
        case.request,
        lambda pairs: random.choice([p for p in pairs if p[0] <= pairs[0][0] * (1 + 1e-13)]),
    )
    verdict = judge(case, answer)
    assert verdict.grade.at_least(Grade.VALID), verdict.reason


@settings(max_examples=300)
@given(cases("floats", "signed"), st.randoms())
def test_merging_the_nearest_cluster_with_a_farther_one_is_wrong(case, random):
    turn, strayed = random.randrange(case.size - 2), []

    def choose(pairs):
        nearest = pairs[0]
        farther = [
            p for p in pairs if p[0] > nearest[0] * 1.001 + 1e-9 and {*p[1:]} & {*nearest[1:]}
        ]
        is_turn = len(pairs) == (case.size - turn) * (case.size - turn - 1) // 2
        strayed.extend(farther[:1] if is_turn else [])
        return farther[0] if is_turn and farther else nearest

    answer = clustered(case.request, choose)
    assume(strayed)
    assert judge(case, answer).grade == Grade.WRONG


@settings(max_examples=300)
@given(cases(*FAMILIES) | cases(*SMALL_VALUES, graph=True), st.data())
def test_any_changed_number_is_noticed(case, data):
    answer, n = deepcopy(case.expected), case.size
    row, sample = data.draw(st.integers(0, n - 2)), data.draw(st.integers(0, n - 1))
    change = data.draw(st.sampled_from(["ulp", "height", "node", "label", "count"]))
    best = {"ulp": Grade.CLOSE, "label": Grade.EQUIVALENT, "node": Grade.ERROR}.get(
        change, Grade.WRONG
    )
    match change:
        case "ulp":
            answer["distances"][row] = nextafter(answer["distances"][row], inf)
        case "height":
            answer["distances"][row] += 1e-6 * (max(answer["distances"]) or 1)
        case "node":
            answer["children"][row][data.draw(st.integers(0, 1))] += data.draw(
                st.sampled_from([-1, 1])
            )
        case "label":
            answer["labels"][sample] += 1
        case "count":
            answer["n_clusters"] += 1
    assert best.at_least(judge(case, answer).grade)


@settings(max_examples=200)
@given(cases(*SMALL_VALUES, graph=True), st.randoms())
def test_a_graph_tree_from_reordered_rows_is_at_least_valid(case, random):
    request, n = case.request, case.size
    order = random.sample(range(n), n)
    edges = [[order.index(i), order.index(j)] for i, j in request["connectivity"]]
    answer = scikit.answer(
        request | {"samples": [request["samples"][i] for i in order], "connectivity": edges}
    )
    answer["children"] = [
        [order[node] if node < n else node for node in pair] for pair in answer["children"]
    ]
    answer["labels"] = [answer["labels"][order.index(i)] for i in range(n)]
    verdict = judge(case, answer)
    assert verdict.grade.at_least(Grade.VALID), verdict.reason


@pytest.mark.parametrize("linkage", LINKAGES)
def test_ignoring_the_graph_is_wrong(linkage):
    free = clustering_request("g", [[0], [10], [1], [12]], linkage, n_clusters=2)
    request = free | {"connectivity": [[0, 1], [1, 2], [2, 3]]}
    verdict = judge(Case(request=request, expected=scikit.answer(request)), scikit.answer(free))
    assert (verdict.grade, "no edge" in verdict.reason) == (Grade.WRONG, True)


@pytest.mark.parametrize(
    ("changes", "grade"),
    [
        ({"distances": [1, 1, 6, 20], "n_clusters": 5.0, "extra": 1, "error": None}, "exact"),
        ({"children": [[0.0, 1.0], [2, 3], [5, 6], [4, 7]]}, "exact"),
        ({"distances": [1, 1, 6 + 1e-12, 20]}, "close"),
        ({"distances": [1, 1, 6 + 1e-7, 20]}, "wrong"),
        ({"children": [[1, 0], [2, 3], [5, 6], [4, 7]]}, "equivalent"),
        ({"children": [[2, 3], [0, 1], [5, 6], [4, 7]]}, "equivalent"),
        ({"labels": [10**30, -1, 2, 3, 4]}, "equivalent"),
        ({"labels": [0, 0, 1, 2, 3]}, "wrong"),
        ({"children": [[0, 1], [2, 3], [4, 6], [5, 7]]}, "wrong"),
        ({"children": [[False, True], [2, 3], [5, 6], [4, 7]]}, "error"),
        ({"children": [[0, 1.5], [2, 3], [5, 6], [4, 7]]}, "error"),
        ({"children": [[0, 6], [2, 5], [1, 3], [4, 7]]}, "error"),
        ({"children": [[0, 1], [1, 3], [5, 6], [4, 7]]}, "error"),
        ({"children": [[0, 1], [2, 3], [5, 6], [4, -1]]}, "error"),
        ({"children": [[0, 1, 1], [2, 3], [5, 6], [4, 7]]}, "error"),
        ({"children": [[0, 1], [2, 3], [5, 6]]}, "error"),
        ({"children": [0, 1, 2, 3, 5, 6, 4, 7]}, "error"),
        ({"distances": [True, 1, 6, 20]}, "error"),
        ({"distances": ["1", 1, 6, 20]}, "error"),
        ({"distances": [None, 1, 6, 20]}, "wrong"),
        ({"distances": [1, 1, 6, "NaN"]}, "wrong"),
        ({"distances": [1, 1, 6, "Infinity"]}, "wrong"),
        ({"distances": [10**400, 1, 6, 20]}, "error"),
        ({"distances": [1, 1, 6]}, "error"),
        ({"labels": [0, 1, 2, 3]}, "error"),
        ({"labels": None}, "error"),
        ({"n_clusters": None}, "error"),
        ({"error": "and an answer"}, "error"),
        ({"unsupported": "but an answer"}, "unsupported"),
    ],
)
def test_grades(changes, grade):
    assert judge(CASE, CASE.expected | changes).grade == grade


def test_refusals():
    bad = golden_cases()["ward/refuse/nan-first"]
    replies = [
        {"error": "any words"},
        {"error": ""},
        CASE.expected,
        {},
        {"error": True},
        {"unsupported": ""},
    ]
    assert [judge(bad, reply).grade for reply in replies] == [
        "exact",
        "exact",
        "wrong",
        "error",
        "error",
        "unsupported",
    ]
    assert judge(CASE, {"error": "no"}).grade == Grade.WRONG


def test_cuts_are_held_to_the_ports_own_tree():
    def grade(labels, **cut):
        request = clustering_request("c", [[0], [1], [5], [6], [20], [23]], "single", **cut)
        case = Case(request=request, expected=scikit.answer(request))
        return judge(case, case.expected | {"labels": labels, "n_clusters": len(set(labels))}).grade

    assert grade([0, 1, 2, 2, 3, 4], n_clusters=5) == Grade.VALID
    assert grade([0, 1, 2, 3, 4, 4], n_clusters=5) == Grade.WRONG
    assert grade([0, 1, 1, 2, 3, 4], n_clusters=5) == Grade.WRONG
    assert grade([0, 0, 1, 1, 2, 2], distance_threshold=3.0) == Grade.WRONG


def test_the_four_checks_are_recorded_apart():
    case = golden_cases()["complete/line-5/k1"]
    checks = judge(
        case, case.expected | {"distances": [1, 1, nextafter(6, 0), 20], "labels": [0, 0, 0, 0, 1]}
    ).checks
    assert (checks.children, checks.ulps, checks.labels, checks.ari) == (True, 1, False, 0.0)
    assert largest_ulp_gap([-5e-324, 0.0], [5e-324, -0.0]) == 3


def test_scores_and_scalers_pass_within_their_tolerance_only():
    score = golden_cases("scores")["adjusted_rand_score/dense-25"]
    values = [score.expected["value"] + shift for shift in (0, 2e-16, 1e-13)] + ["1", True, [0.5]]
    assert [judge(score, {"value": v}).grade for v in values] == [
        "exact",
        "close",
        "wrong",
        *["error"] * 3,
    ]
    scaler = golden_cases("scaling")["minmax_scale/two-rows"]
    replies = [[[0, 1], [1, 0]], [[0, 1], [1, 1e-9]], [[0, 1, 1, 0]]]
    assert [judge(scaler, {"samples": rows}).grade for rows in replies] == [
        "exact",
        "wrong",
        "wrong",
    ]


@pytest.mark.parametrize(
    ("asked", "grade"), [({}, Grade.VALID), ({"compute_full_tree": True}, Grade.ERROR)]
)
def test_an_early_stop_is_legal_unless_the_full_tree_was_asked_for(asked, grade):
    request = CASE.request | {"n_clusters": 3, "connectivity": [[i, i + 1] for i in range(4)]}
    case = Case(request=request | asked, expected=scikit.answer(request | asked))
    assert judge(case, scikit.answer(request | {"compute_full_tree": False})).grade == grade
