"""K-means: the spec's examples, what the suite holds, legality, and the estimators."""

import json
import re
from collections import Counter
from fnmatch import fnmatchcase
from itertools import permutations

import numpy as np
import pytest
from sklearn import cluster
from sklearn.utils.estimator_checks import check_estimator
from support import ROOT, golden_cases

import lodestar_ref
from conformance.mistakes.replay import FaultyReference
from conformance.mistakes.strength import ENOUGH, smallest_catches
from conformance.operations import completed, judge, reference_answer, stage_of
from conformance.operations.k_means import FAMILY, FULL_SUITE, MINI_SUITE
from conformance.operations.k_means.legality import find_fault, legal_outcomes
from conformance.operations.k_means.screening import is_robust
from conformance.protocol.case import Case
from conformance.protocol.verdicts import Grade
from lodestar_ref.k_means.clustering import k_means

MISTAKES = {mistake.name: mistake for mistake in FAMILY.mistakes}
SPEC = (ROOT / "docs/spec-k-means.md").read_text(encoding="utf-8")
EXAMPLES = [re.findall("`(.*?)`", row) for row in SPEC.splitlines() if row.startswith("| `[[")]
BLOBS = np.random.RandomState(0).normal(size=(90, 3)) + np.arange(90)[:, None] % 3 * 4


def good(suite=FULL_SUITE):
    return [case for case in golden_cases(suite).values() if "error" not in case.expected]


def case_of(**fields):
    request = completed({"id": "mine", "op": "k_means", "n_init": 1} | fields)
    return Case(request=request, expected=reference_answer(request))


def grades(name, cases):
    port = FaultyReference([MISTAKES[name]])
    return Counter(judge(case, port.answer(case.request)).grade for case in cases)


@pytest.mark.parametrize("cells", EXAMPLES)
def test_the_examples_of_the_spec(cells):
    samples, init, algorithm, *expected = map(json.loads, cells)
    fit = k_means(samples, 2, init=init, algorithm=algorithm)
    assert [np.asarray(field).tolist() for field in fit] == expected


@pytest.mark.parametrize(
    ("case_id", "inertia", "n_iter"),
    [
        ("far-centre/given-lloyd-k2", 4.666666666666666, 2),
        ("line/plusplus-lloyd-k3", 151.49999999999994, 2),
        ("small-squares/given-elkan-k3", 0.0008082798090277779, 4),
    ],
)
def test_inputs_that_ports_got_wrong(case_id, inertia, n_iter):
    answer = reference_answer(golden_cases(FULL_SUITE)[f"k_means/{case_id}"].request)
    assert (answer["inertia"], answer["n_iter"]) == (pytest.approx(inertia, rel=1e-14), n_iter)


def test_a_fifth_of_the_cases_have_another_legal_answer():
    def has_another(case):
        golden = np.unique(np.round(case.expected["cluster_centers"], 8), axis=0)
        ends = (np.unique(one.centres.round(8), axis=0) for one in legal_outcomes(case.request))
        return any(not np.array_equal(centres, golden) for centres in ends)

    assert len(good()) >= 800
    tied = [case for case in good() if case.note.startswith("Exact ties")]
    assert sum(map(has_another, tied)) >= len(golden_cases(FULL_SUITE)) / 5


def test_given_centres_catch_every_mistake_outside_seeding():
    given = [c for c in golden_cases(FULL_SUITE).values() if fnmatchcase(c.id, "*/given-*")]
    assert not [case.id for case in given if "random_state" in case.request]
    missed = {m for m, found in smallest_catches(FULL_SUITE, given).items() if len(found) < ENOUGH}
    assert missed == {m for m in FAMILY.mistakes if (m.stage, m.suite) == ("seeding", FULL_SUITE)}


@pytest.mark.parametrize("suite", [FULL_SUITE, MINI_SUITE])
def test_every_golden_answer_is_legal_and_every_search_ends(suite):
    for case in good(suite):
        assert find_fault(case, case.expected) is None, case.id
        assert list(legal_outcomes(case.request, budget=1000))


@pytest.mark.parametrize(
    ("name", "suite"),
    [
        ("last-nearest-centre", FULL_SUITE),
        ("last-nearest-centre", MINI_SUITE),
        ("elkan-ties-as-lloyd", FULL_SUITE),
        ("last-best-trial", FULL_SUITE),
    ],
)
def test_another_tie_break_is_valid(name, suite):
    found = grades(name, [case for case in good(suite) if case.note.startswith("Exact ties")])
    assert found[Grade.VALID] and all(grade.at_least(Grade.VALID) for grade in found)


def test_a_fixed_point_from_wrong_seeding_is_wrong():
    seeded = [case for case in good() if "plusplus" in case.id and "labels repeat" in case.note]
    found = grades("one-trial-a-centre", seeded)
    assert found[Grade.WRONG] > 3 * found[Grade.VALID]


def test_renumbered_and_spoilt_answers():
    case = case_of(samples=[[0], [1], [5], [9], [10]], n_clusters=2, init=[[0], [6]])
    swapped = {"labels": [1, 1, 0, 0, 0], "cluster_centers": [[8], [0.5]]}
    assert judge(case, case.expected | swapped).grade == Grade.EQUIVALENT
    other_optimum = {"labels": [0, 0, 0, 1, 1], "cluster_centers": [[2], [9.5]], "inertia": 14.5}
    for change, reason, stage in [
        (other_optimum, "no way of breaking ties", "assignment"),
        ({"n_iter": 3}, "reached at 2", "stopping"),
        ({"inertia": 14.6}, "these clusters have 14.5", "inertia"),
        ({"labels": [0, 0, 0, 1, 1]}, "sample 2 has the label 0", "stopping"),
        ({"labels": [1, 1, 2, 2, 2]}, "not from 0 to 1", "printing"),
    ]:
        verdict = judge(case, case.expected | change)
        assert verdict.grade == Grade.WRONG and reason in verdict.reason
        assert stage_of(case, case.expected | change) == stage


def test_too_many_ties_are_undecided_and_never_fuzzed():
    samples = [[0, y] for y in range(-8, 8)] + [[-9, 0], [9, 0]]
    case = case_of(samples=samples, n_clusters=2, init=[[-1, 0], [1, 0]], max_iter=1)
    assert judge(case, case.expected | {"n_iter": 7}).grade == Grade.UNDECIDED
    assert not is_robust(case.request)


def test_a_cluster_that_stays_empty_gets_a_mean_and_is_never_asked():
    case = case_of(samples=[[1, 1]] * 3 + [[3, 3]], n_clusters=3, init=[[9, 9], [1, 1], [3, 3]])
    assert case.expected["cluster_centers"] == [[1, 1], [1, 1], [3, 3]]
    assert not is_robust(case.request)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["KMeans", "MiniBatchKMeans"])
def test_check_estimator(name):
    # scikit-learn's own fail these: repeating a sample changes what a seed draws.
    drawn = {f"check_sample_weight_equivalence_on_{k}_data": "seeded" for k in ("dense", "sparse")}
    check_estimator(getattr(lodestar_ref, name)(2, n_init=2), expected_failed_checks=drawn)


def test_the_estimators_methods_agree_with_scikit_learn():
    ours, theirs = (m.KMeans(3, random_state=1).fit(BLOBS) for m in (lodestar_ref, cluster))
    for method in ("predict", "transform", "score"):
        assert np.allclose(getattr(ours, method)(BLOBS + 1), getattr(theirs, method)(BLOBS + 1))
    ours, theirs = (m.MiniBatchKMeans(3, random_state=1) for m in (lodestar_ref, cluster))
    for batch in np.split(BLOBS, 3):
        assert (ours.partial_fit(batch).labels_ == theirs.partial_fit(batch).labels_).all()
    assert np.allclose(ours.cluster_centers_, theirs.cluster_centers_)
    rows = [m.kmeans_plusplus(BLOBS, 5, random_state=2)[1] for m in (lodestar_ref, cluster)]
    assert rows[0].tolist() == rows[1].tolist()


def test_any_versions_answer_can_be_judged_against_any_others():
    cases = [*golden_cases(FULL_SUITE).values(), *golden_cases(MINI_SUITE).values()]
    for case in (case for case in cases if "error" in case.expected):
        answers = [one.expected for one in case.other_versions if "labels" in one.expected]
        for expected, answer in permutations(answers, 2):
            assert judge(case.expecting(expected), answer).grade != Grade.ERROR, case.id
