"""Classification metrics: the spec's examples, reported bugs, and what must and must not pass."""

import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics
from support import golden_cases, grades_with, spec_examples

import lodestar_ref
from conformance.explain import explain_reference
from conformance.operations import judge, reference_answer, stage_of
from conformance.operations.classification.screening import is_robust
from conformance.standalone import scikit

CASES = golden_cases("classification")
GOOD = [case for case in CASES.values() if "error" not in case.expected]


@pytest.mark.parametrize(("message", "reply"), spec_examples("spec-classification.md"))
def test_the_specs_examples(message, reply):
    assert reference_answer(message) == scikit.answer(message) == reply


@pytest.mark.parametrize(
    ("case_id", "field", "value"),
    [
        ("f1_score/unused-numbers/macro", "value", 0.8222222222222223),
        ("average_precision_score/no-positives/default", "value", 0.0),
        ("roc_auc_score/ties-apart/default", "value", 0.9166666666666667),
        ("roc_auc_score/tie-of-three/default", "value", 0.75),
        ("roc_curve/runs/every-point", "tpr", [0, 1 / 3, 2 / 3, 1]),
    ],
)
def test_inputs_from_bug_reports_are_fixtures(case_id, field, value):
    assert CASES[case_id].expected[field] == value


def test_only_refusals_are_refused_and_no_accident_is_demanded():
    assert len(GOOD) >= 1000
    assert {case.id for case in GOOD} == {name for name in CASES if "/refuse/" not in name}
    assert all(is_robust(case.request) for case in GOOD)


def test_only_a_dot_product_or_an_interpolation_states_a_tolerance():
    stating = [case.request for case in GOOD if case.tolerance]
    assert all(r.get("normalize") is False or "max_fpr" in r for r in stating)
    assert len(stating) < len(GOOD) / 50


@pytest.mark.parametrize("mistake", ["metric-summed-left-to-right", "area-from-ranks"])
def test_another_order_of_arithmetic_is_close(mistake):
    assert grades_with(mistake, "classification") == {"exact", "close"}


def test_areas_from_their_definitions_in_exact_fractions_are_close():
    def by_definition(op, y_true, y_score, sample_weight=None):
        weights = [*map(Fraction, sample_weight or [1] * len(y_true))]
        samples = [s for s in zip(y_true, y_score, weights, strict=True) if s[2]]
        positives, negatives = ([(s, w) for y, s, w in samples if y == c] for c in (1, 0))

        def weight(side, least=-np.inf):
            return sum(w for s, w in side if s >= least)

        if op == "roc_auc_score":
            won = sum(v * w * (2 * (p > n) + (p == n)) for p, v in positives for n, w in negatives)
            return won / (2 * weight(positives) * weight(negatives))
        hits = ((w, weight(positives, s), weight(negatives, s)) for s, w in positives)
        return sum(w * tp / (tp + fp) for w, tp, fp in hits) / weight(positives)

    cases = [
        case
        for case in GOOD
        if case.request["op"] in ("roc_auc_score", "average_precision_score")
        and case.request.keys() <= {"id", "op", "y_true", "y_score", "sample_weight"}
        and set(case.request["y_true"]) == {0, 1}
        and case.size < 50
        and case.expected["value"] not in ("NaN", 0)
    ]
    assert len(cases) > 80
    for case in cases:
        value = by_definition(**{name: v for name, v in case.request.items() if name != "id"})
        assert judge(case, {"value": float(value)}).grade in ("exact", "close"), case.id


@pytest.mark.parametrize(
    ("case_id", "reply", "stage"),
    [
        ("f1_score/unused-numbers/macro", {"value": float(np.float32(37 / 45))}, "averages"),
        ("f1_score/unused-numbers/macro", {"value": [37 / 45]}, "averages"),
        ("recall_score/unused-numbers/none", {"value": [0.5, 1, 1]}, "labels"),
        ("precision_score/none-predicted/default", {"value": "NaN"}, "ratios"),
        ("confusion_matrix/none-true/default", {"matrix": [[1, 0], [2, 0]]}, "counts"),
        ("roc_auc_score/no-negatives/default", {"value": 0.5}, "areas"),
        ("roc_curve/all-tied/default", {"thresholds": [5, 4]}, "thresholds"),
        ("roc_curve/all-tied/default", {"tpr": [0, 0.6]}, "curves"),
    ],
)
def test_a_spoilt_answer_is_wrong_at_its_stage(case_id, reply, stage):
    case = CASES[case_id]
    assert judge(case, case.expected | reply).grade == "wrong"
    assert stage_of(case, case.expected | reply) == stage


@pytest.mark.parametrize(
    "change",
    [
        {"sample_weight": [0.1, 0.2, 0.3]},
        {"sample_weight": [1, -1, 1]},
        {"pos_label": "1"},
        {"y_true": [0, "1", 1]},
    ],
)
def test_accidents_are_screened_out(change):
    request = {"op": "roc_curve", "y_true": [0, 1, 1], "y_score": [1, 2, 3]}
    assert is_robust(request)
    assert not is_robust(request | change)


def test_a_null_average_is_the_default_and_not_one_value_a_label():
    request = {"op": "f1_score", "y_true": [0, 1], "y_pred": [1, 1], "average": None}
    assert reference_answer(request) == scikit.answer(request) == {"value": 2 / 3}


def test_explain_shows_the_points_of_a_curve():
    lines = list(explain_reference(CASES["roc_auc_score/tie-of-three/default"]))
    assert "    4.0: 1 negative, 2 positive" in lines


@pytest.mark.parametrize(
    "given",
    [
        pd.Series,
        pd.DataFrame,
        lambda y: np.array(y, np.float32),
        lambda y: np.array(y)[:, None],
        lambda y: pd.Series([f"class {label}" for label in y]),
        lambda y: pd.Series(y, dtype="category"),
        lambda y: sparse.csr_array(np.eye(3, dtype=int)[y]),
    ],
)
def test_usual_containers(given):
    true, predicted = given([0, 1, 2, 2, 1]), given([0, 2, 2, 1, 1])
    ours, theirs = (lib.f1_score(true, predicted, average=None) for lib in (lodestar_ref, metrics))
    assert ours.tolist() == theirs.tolist()


def test_whole_weights_give_a_whole_matrix_that_never_wraps():
    assert lodestar_ref.confusion_matrix([0, 0], [0, 0], sample_weight=[2, 3]).dtype == np.int64
    assert lodestar_ref.confusion_matrix([0, 0], [0, 0], sample_weight=[2**62] * 2) == 2.0**63


def test_a_score_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(lodestar_ref.f1_score)) is lodestar_ref.f1_score
