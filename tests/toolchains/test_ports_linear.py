"""Two real libraries through the gate. Each `wrong` must have a cause that the port's README gives."""

from collections import Counter

import numpy as np
import pytest
from ports_support import results_of
from support import golden_cases

from conformance.operations import judge
from conformance.protocol.verdicts import Grade
from conformance.standalone import scikit

pytestmark = pytest.mark.toolchain

GLMNET_REFUSES = ("2 or more columns", "y is constant", "zero variance", "has 1 or 0 observations")
UNFINISHED = {
    f"elastic_net/{name}"
    for name in (
        "signed-4x7/mixed",
        "duplicates-4x7/lasso",
        "duplicates-12x4/mixed",
        "duplicates-12x4/half",
    )
}
"""statsmodels uses all of the adapter's sweeps on these."""


def causes_of(name, cause):
    """How many good cases are wrong for each cause, and under their grade, how many are not."""
    counts = Counter()
    for result in results_of(name):
        case = golden_cases("linear")[result["id"]]
        if "error" in case.expected:
            continue
        if result["grade"] == "wrong":
            assert is_answer_to(case, case.expected, {})
            counts[cause(case, result["evidence"]["answer"])] += 1
        else:
            counts["close" if result["grade"] == "exact" else result["grade"]] += 1
    return counts


def is_answer_to(case, answer, changes, columns=None):
    """Whether it is legal for the changed request, on those columns, by live scikit-learn."""
    request = case.request | changes
    if columns is not None:
        coef = np.array(answer["coef"])
        if coef[..., ~columns].any():
            return False
        # Columns of zeros get no weight, whatever else is in the model.
        request["samples"] = (np.array(request["samples"]) * columns).tolist()
    changed = type(case)(request=request, expected=scikit.answer(request))
    return judge(changed, answer).grade.at_least(Grade.VALID)


def with_l2_over_spread(request):
    y = np.array(request["y"], dtype=float)
    spread = np.sqrt(np.mean((y - y.mean() * request["fit_intercept"]) ** 2))
    if request["op"] == "ridge":
        return {"alpha": float(request["alpha"] / spread)}
    total = request["l1_ratio"] + (1 - request["l1_ratio"]) / spread
    return {
        "alpha": float(request["alpha"] * total),
        "l1_ratio": float(request["l1_ratio"] / total),
    }


def cause_in_glmnet(case, answer):
    if "error" in answer:
        return "refuses" if any(why in answer["error"] for why in GLMNET_REFUSES) else case.id
    varying = np.ptp(case.request["samples"], axis=0) > 0
    if not varying.all() and is_answer_to(case, answer, {}, varying):
        return "drops constant columns"
    is_scaled = case.request["op"] in ("ridge", "elastic_net")
    if is_scaled and is_answer_to(case, answer, with_l2_over_spread(case.request), varying):
        return "scales y"
    return case.id


def cause_in_statsmodels(case, answer):
    samples = np.array(case.request["samples"])
    if "offset" in case.id or case.id in UNFINISHED:
        return "does not centre"
    if case.request["op"] == "ridge":
        return "wide" if len(samples) <= samples.shape[1] else case.id
    used = np.array(answer["coef"]) != 0
    if not used.all() and is_answer_to(case, answer, {}, used):
        return "never revisits a zero"
    return case.id


def test_glmnet_departs_for_three_causes():
    counts = causes_of("r-glmnet", cause_in_glmnet)
    causes = {"refuses", "drops constant columns", "scales y"}
    assert counts.keys() - {"close", "valid", "unsupported"} == causes
    assert counts["close"] + counts["valid"] > 150


def test_statsmodels_departs_for_three_causes():
    counts = causes_of("statsmodels", cause_in_statsmodels)
    causes = {"does not centre", "wide", "never revisits a zero"}
    assert counts.keys() - {"close", "valid", "unsupported"} == causes
    assert counts["close"] + counts["valid"] > 250
