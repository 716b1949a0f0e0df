"""Regression metrics: the spec's examples, and what must and must not pass."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from support import golden_cases, grades_with, spec_examples

import lodestar_ref
from conformance.explain import explain_reference
from conformance.operations import judge, reference_answer, stage_of
from conformance.operations.regression.screening import is_robust, outputs_of
from conformance.standalone import scikit
from lodestar_ref.common.variants import plain_only

CASES = golden_cases("regression")
GOOD = [case for case in CASES.values() if "error" not in case.expected]


@pytest.mark.parametrize(("message", "reply"), spec_examples("spec-regression.md"))
def test_the_specs_examples(message, reply):
    assert reference_answer(message) == scikit.answer(message) == reply


def test_the_input_from_a_bug_report_is_a_fixture():
    case = CASES["r2_score/constant-right/default"]
    assert (case.request["y_true"], case.expected) == ([7, 7, 7], {"value": 1.0})


def test_only_refusals_are_refused_and_no_case_states_a_tolerance():
    assert {case.id for case in GOOD} == {name for name in CASES if "/refuse/" not in name}
    assert not any(case.tolerance for case in GOOD)


@pytest.mark.parametrize("mistake", ["errors-summed-left-to-right", "each-output-summed-pairwise"])
def test_another_order_of_summing_is_close(mistake):
    assert grades_with(mistake, "regression") == {"exact", "close"}


def test_exact_fractions_are_close_so_no_rounding_is_demanded():
    def score(op, true, predicted, weights):
        def mean(values):
            return (values * weights).sum() / weights.sum()

        errors = true - predicted
        if op.startswith("mean"):
            return mean(abs(errors) if op == "mean_absolute_error" else errors**2)
        left = mean((errors - (0 if op == "r2_score" else mean(errors))) ** 2)
        whole = mean((true - mean(true)) ** 2)
        return 1 - left / whole if whole else int(left == 0)

    options = {"multioutput", "force_finite"}
    cases = [case for case in GOOD if case.size > 1 and options.isdisjoint(case.request)]
    assert len(cases) > 300
    for case in cases:
        outputs = np.frompyfunc(Fraction, 1, 1)(np.array(outputs_of(case.request), object))
        scores = [score(case.request["op"], *output) for output in outputs]
        verdict = judge(case, {"value": float(sum(scores) / len(scores))})
        assert verdict.grade in ("exact", "close"), case.id


def test_welfords_update_is_close_and_one_pass_is_wrong():
    cases = [c for c in GOOD if c.id.startswith("r2_score/offset") and "outputs" not in c.id]
    cases = [case for case in cases if isinstance(case.expected["value"], float)]
    assert len(cases) > 10
    for case in cases:
        [output] = outputs_of(case.request)
        total = mean = spread = unexplained = 0
        for true, predicted, weight in zip(*output, strict=True):
            total, gap = total + weight, true - mean
            mean += gap * (weight / total)
            spread += weight * gap * (true - mean)
            unexplained += weight * (true - predicted) ** 2
        assert judge(case, {"value": 1 - unexplained / spread}).grade in ("exact", "close"), case.id
    assert "wrong" in grades_with("spread-in-one-pass", "regression")


def test_a_constant_truth_whose_mean_rounds_is_matched_but_never_demanded():
    request = {"op": "r2_score", "y_true": [0.1, 0.1, 0.1], "y_pred": [0.1, 0.1, 0.2]}
    assert reference_answer(request) == scikit.answer(request)
    assert reference_answer(request)["value"] == pytest.approx(-1.7e31, rel=0.02)
    assert not is_robust(request)
    assert is_robust(request | {"y_true": [0.1, 0.1, 0.3]})


def test_an_error_on_a_small_scale_is_not_close_to_zero():
    small = [c for c in GOOD if c.id.startswith("mean_squared_error/small") and c.expected["value"]]
    assert {judge(case, {"value": 0.0}).grade for case in small} == {"wrong"}


@pytest.mark.parametrize(
    ("case_id", "value", "stage"),
    [
        ("r2_score/shifted/default", 1.0, "formulas"),
        ("r2_score/constant-right/default", "NaN", "constant-truth"),
        ("mean_squared_error/one-row/default", 4.0, "outputs"),
    ],
)
def test_a_spoilt_answer_is_wrong_at_its_stage(case_id, value, stage):
    assert judge(CASES[case_id], {"value": value}).grade == "wrong"
    assert stage_of(CASES[case_id], {"value": value}) == stage


def test_explain_shows_the_two_sums():
    lines = list(explain_reference(CASES["r2_score/backwards/default"]))
    assert "  unexplained: [8], of a total of [2]" in lines


@pytest.mark.parametrize("given", [pd.Series, pd.DataFrame, lambda y: np.array(y)[:, None]])
def test_usual_containers(given):
    true, predicted = given([1, 2, 4]), [1.5, 2, 3]
    assert lodestar_ref.r2_score(true, predicted) == metrics.r2_score(true, predicted)


@pytest.mark.parametrize("n", [40, 20_011])
def test_the_faster_weighted_sum_has_the_plain_bits(n):
    true, predicted, weights = np.random.default_rng(n).random((3, n))
    fast = lodestar_ref.r2_score(true, predicted, sample_weight=weights)
    with plain_only():
        assert fast == lodestar_ref.r2_score(true, predicted, sample_weight=weights)
