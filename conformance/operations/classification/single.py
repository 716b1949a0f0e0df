"""In float32, which cases keep their answer."""

from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import is_exact, largest_in, rounding, usual_tolerance, within


def tolerance(case: Case) -> Tolerance | None:
    request = case.request
    if request["op"] == "auc":
        return within(rounding(case.size), largest_in(request["x"]) * largest_in(request["y"]))
    weights = request.get("sample_weight", ())
    # A curve is thinned where two of its steps are equal.
    is_thinned = request.get("drop_intermediate", request["op"] == "roc_curve")
    if is_thinned and not is_exact(weights, 1, len(weights)):
        return None
    if "thresholds" in case.expected:  # They are scores, which have no scale in common with rates.
        return within(rounding(case.size), 0.0) if not weights else usual_tolerance(case)
    if "y_score" in request:
        return within(rounding(case.size) / min(request.get("max_fpr", 1), 1) ** 0.5)
    return usual_tolerance(case)
