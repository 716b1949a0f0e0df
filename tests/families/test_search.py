"""Searches: the specification, what is legal, the follow-up, and the estimators."""

import json
import re
from itertools import count
from random import Random

import numpy as np
import pytest
from scipy import stats
from sklearn import model_selection
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator
from support import ROOT, golden_cases

import lodestar_ref
from conformance.mistakes.replay import FaultyReference
from conformance.operations import FAMILY_OF_SUITE, checked_case, judge, reference_answer, stage_of
from conformance.protocol.case import Case
from conformance.protocol.verdicts import Grade
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import run_cases

GOLDEN = golden_cases("search")
GOOD = [case for case in GOLDEN.values() if "error" not in case.expected]
SEEDED = [case for case in GOOD if "random_state" in case.request]
MISTAKES = {mistake.name: mistake for mistake in FAMILY_OF_SUITE["search"].mistakes}


def case_of(**request):
    return checked_case(Case(request={"id": "x"} | request, expected=reference_answer(request)))


def reseeded(change, port=reference_answer):
    return lambda request: port(request | {"random_state": change(request["random_state"])})


def mistaken(name):
    return FaultyReference([MISTAKES[name]]).answer


def results_of(port, cases):
    return run_cases(FunctionAdapter(port), cases).results


def test_the_specifications_examples():
    text = (ROOT / "docs/spec-search.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\{.*)` \| `(\{.*)` \|", text, re.MULTILINE)
    assert len(rows) == 5
    for request, reply in rows:
        assert judge(case_of(**json.loads(request)), json.loads(reply)).grade.at_least(Grade.CLOSE)


def test_legality_accepts_every_golden_answer():
    faults = FAMILY_OF_SUITE["search"].faults
    assert [c.id for c in GOOD if faults[c.request["op"]](c, c.expected)] == []


def test_a_port_with_another_generator_is_valid():
    results = results_of(reseeded(lambda seed: Random(seed).getrandbits(32)), SEEDED)
    assert [(r.id, r.reason) for r in results if not r.passes(Grade.VALID)] == []
    assert {r.group for r in results if r.grade == Grade.VALID} == {
        "parameter_sampler",
        "randomized_search",
    }


@pytest.mark.parametrize("seeds", [lambda: 42, count().__next__], ids=["fixed", "fresh"])
def test_no_seeded_case_passes_a_port_that_ignores_its_seed(seeds):
    results = results_of(reseeded(lambda seed: seeds()), SEEDED)
    assert all("ignores the seed" in r.reason and r.grade == Grade.WRONG for r in results)


@pytest.mark.parametrize(
    ("name", "case_id"),
    [
        ("first-candidates-taken", "parameter_sampler/150-of-100/seed-42"),
        ("lists-sampled-with-replacement", "parameter_sampler/1-of-100/seed-42"),
        ("loguniform-drawn-uniformly", "parameter_sampler/loguniform/seed-0"),
        ("uniform-scale-as-upper-bound", "parameter_sampler/uniform/seed-0"),
        ("only-the-first-grid-sampled", "parameter_sampler/mixed-grids/seed-0"),
    ],
)
def test_the_follow_up_shows_what_one_legal_sample_hides(name, case_id):
    case, port = GOLDEN[case_id], mistaken(name)
    assert judge(case, port(case.request)).grade.at_least(Grade.VALID)
    assert results_of(port, [case])[0].grade == Grade.WRONG


@pytest.mark.parametrize(
    "name", ["scaler-fitted-before-splitting", "scaler-fitted-on-the-test-fold"]
)
@pytest.mark.parametrize("case_id", ["grid_search/alphas/r2", "randomized_search/size-17"])
def test_a_scaler_that_sees_the_test_fold_is_wrong_under_any_generator(name, case_id):
    case = GOLDEN[case_id]
    other = {"random_state": 5} if "random_state" in case.request else {}
    assert judge(case, mistaken(name)(case.request | other)).grade == Grade.WRONG
    assert stage_of(case, mistaken(name)(case.request)) == "scoring"


@pytest.mark.parametrize(
    ("name", "change", "grade"),
    [
        ("tied-best", {"best_index": 2}, "valid"),
        ("tied-best", {"best_index": 0}, "wrong"),
        ("tied-best", {"rank_test_score": [3, 1, 2, 4]}, "wrong"),
        ("tied-best", {"rank_test_score": [2, 1, 1, 3]}, "wrong"),
        ("rounding", {"rank_test_score": [1, 1], "best_index": 0}, "valid"),
        ("rounding", {"rank_test_score": [1, 2], "best_index": 0}, "wrong"),
        ("rounding", {"mean_test_score": [0.2, 0.2], "rank_test_score": [1, 1]}, "valid"),
        ("nearly-tied", {"rank_test_score": [1, 1, 1]}, "wrong"),
        ("two-nans", {"rank_test_score": [3, 2, 4, 1]}, "wrong"),
        ("nan-first", {"rank_test_score": [2, 2, 1]}, "wrong"),
        ("infinite", {"rank_test_score": [1, 1, 1]}, "wrong"),
        ("zeros", {"rank_test_score": [2, 1, 2, 4], "best_index": 1}, "wrong"),
    ],
)
def test_other_ranks_and_winners(name, change, grade):
    case = GOLDEN[f"rank_candidates/{name}"]
    assert judge(case, case.expected | change).grade == grade


def test_a_grid_in_another_order_is_equivalent_and_another_grid_wrong():
    case = GOLDEN["parameter_grid/repeated-values"]
    for values, grade in (([2, 1, 1], "equivalent"), ([1, 2, 2], "wrong"), ([1, 2], "wrong")):
        assert judge(case, {"params": [{"a": value} for value in values]}).grade == grade


def test_an_accident_is_never_demanded():
    case = case_of(op="rank_candidates", test_scores=[["NaN"], ["-Infinity"], [0]])
    assert judge(case, case.expected | {"rank_test_score": [2, 2, 1]}).grade == Grade.UNDECIDED


X = np.array(GOLDEN["grid_search/size-33"].request["samples"], float)
Y = np.arange(33) % 3


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("name", "estimator", "space", "options", "data"),
    [
        ("GridSearchCV", SVC(), [{"C": [1, -1]}, {"kernel": ["poly"]}], {}, {"X": X, "y": Y}),
        (
            "GridSearchCV",
            SVC(kernel="precomputed"),
            {"C": [0.01]},
            {},
            {"X": X @ X.T / 999, "y": Y},
        ),
        (
            "GridSearchCV",
            Ridge(),
            {"alpha": [1]},
            {"cv": [(Y > 0, Y == 0)]},
            {"X": X, "y": X[:, 0]},
        ),
        ("GridSearchCV", KMeans(random_state=0), {"n_clusters": [2, 3]}, {}, {"X": X.tolist()}),
        (
            "GridSearchCV",
            Ridge(),
            {"alpha": [1, 99]},
            {"cv": model_selection.GroupKFold(3), "return_train_score": True},
            {"X": X, "y": Y, "groups": np.arange(33) // 5, "sample_weight": Y + 1},
        ),
        (
            "RandomizedSearchCV",
            LogisticRegression(),
            {"tol": stats.loguniform(0.01, 1)},
            {
                "scoring": ["recall", "f1_macro"],
                "refit": "f1_macro",
                "n_iter": 3,
                "random_state": 0,
            },
            {"X": X, "y": Y},
        ),
    ],
)
def test_our_searches_give_scikit_learns_results(name, estimator, space, options, data):
    ours, theirs = (
        getattr(module, name)(estimator, space, **{"cv": 3} | options).fit(**data)
        for module in (lodestar_ref, model_selection)
    )
    assert ours.cv_results_.keys() == theirs.cv_results_.keys()
    for key in (key for key in ours.cv_results_ if not key.endswith("_time")):
        np.testing.assert_equal(*(np.ma.array(s.cv_results_[key]).tolist() for s in (ours, theirs)))
    assert (ours.best_index_, ours.best_score_) == (theirs.best_index_, theirs.best_score_)
    assert ours.score(data["X"], data.get("y")) == theirs.score(data["X"], data.get("y"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "search",
    [
        lodestar_ref.GridSearchCV(Ridge(), {"alpha": [1.0]}, cv=2, error_score="raise"),
        lodestar_ref.RandomizedSearchCV(
            LogisticRegression(),
            {"tol": [0.1]},
            cv=2,
            n_iter=1,
            error_score="raise",
            random_state=0,
        ),
    ],
    ids=lambda search: type(search).__name__,
)
def test_scikit_learns_checks_pass(search):
    results = check_estimator(search, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []
