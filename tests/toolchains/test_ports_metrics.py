"""Three libraries' metrics through the real gate. Each failure must be one that a README explains."""

import numpy as np
import pytest
from ports_support import results_of

from conformance.operations import judge
from conformance.protocol.case import Case
from conformance.standalone import scikit

pytestmark = pytest.mark.toolchain


def matches(answer, request, **changes):
    """Whether live scikit-learn gives this answer, once the request is changed so."""
    request = request | changes
    case = Case(request=request, expected=scikit.answer(request))
    return judge(case, answer).grade in ("exact", "close")


def has_one_class(request):
    weights = request.get("sample_weight", [1] * len(request["y_true"]))
    return len({y for y, w in zip(request["y_true"], weights, strict=True) if w}) == 1


def cause_in_river(request, expected, answer):
    weights = request.get("sample_weight", [1] * len(request["y_true"]))
    if request.get("pos_label") == 0 and matches(answer, request, pos_label=1):
        return "pos_val"
    if request.get("pos_label", 1) != 1 and answer == {"value": 0}:
        return "pos_val"
    if "average" in request or request["op"] == "confusion_matrix":
        sides = (zip(request[side], weights, strict=True) for side in ("y_true", "y_pred"))
        labels = sorted({label for side in sides for label, weight in side if weight})
        return matches(answer, request, labels=labels) and "weightless label"
    if answer == {"value": 0} and has_one_class(request):
        return "one class" if request["op"] == "roc_auc_score" else "constant truth"
    return request["op"] == "r2_score" and answer == {"value": 0} and sum(weights) <= 1 and "light"


def cause_in_ml_confusion_matrix(request, expected, answer):
    sides = request["y_true"] + request["y_pred"]
    if "does not exist" in answer.get("error", "") and request.get("pos_label", 1) not in sides:
        return "absent pos_label"
    order = {"labels": request.get("labels", list(dict.fromkeys(sides)))}
    if matches(answer, request, **order):
        return "unsorted labels"
    if matches(answer, request, **order, zero_division="NaN"):
        return "undefined is NaN"
    pairs = zip(request["y_true"], request["y_pred"], strict=True)
    listed = [int(set(pair) <= set(order["labels"])) for pair in pairs]
    if not any(listed):
        return set(answer["value"]) == {"NaN"} and "unlisted samples"
    return (
        matches(answer, request, sample_weight=listed, zero_division="NaN") and "unlisted samples"
    )


def cause_in_proc(request, expected, answer):
    if "error" in answer:
        return has_one_class(request) and "one class"
    if "max_fpr" in request:
        return answer["value"] == "NaN" and expected["value"] < 0.5 and "below the diagonal"
    rates = [
        np.allclose(answer[rate], expected[rate], rtol=0, atol=1e-15) for rate in ("fpr", "tpr")
    ]
    return all(rates) and answer["thresholds"][-1] == "-Infinity" and "thresholds between scores"


@pytest.mark.parametrize(
    ("name", "cause_of", "causes"),
    [
        (
            "river",
            cause_in_river,
            {"pos_val", "weightless label", "one class", "constant truth", "light"},
        ),
        (
            "ml-confusion-matrix",
            cause_in_ml_confusion_matrix,
            {"absent pos_label", "unsorted labels", "undefined is NaN", "unlisted samples"},
        ),
        ("r-proc", cause_in_proc, {"one class", "below the diagonal", "thresholds between scores"}),
    ],
)
def test_every_failure_is_real_and_has_a_known_cause(name, cause_of, causes):
    assert {case["grade"] for case in results_of(name)} <= {
        "exact",
        "close",
        "wrong",
        "unsupported",
    }
    found = set()
    for case in (case for case in results_of(name) if case["grade"] == "wrong"):
        request, expected, answer = map(case["evidence"].get, ("request", "expected", "answer"))
        assert matches(expected, request), case["id"]
        assert not matches(answer, request), case["id"]
        if "error" not in expected:
            found.add(cause_of(request, expected, answer) or case["id"])
    assert found == causes


@pytest.mark.parametrize(
    ("name", "op"),
    [
        ("river", "accuracy_score"),
        ("river", "mean_absolute_error"),
        ("river", "mean_squared_error"),
        ("ml-confusion-matrix", "accuracy_score"),
    ],
)
def test_what_a_library_always_gets_right(name, op):
    good = [c for c in results_of(name) if c["group"] == op and "/refuse/" not in c["id"]]
    grades = [case["grade"] for case in good if case["grade"] != "unsupported"]
    assert len(grades) > 20
    assert set(grades) <= {"exact", "close"}
