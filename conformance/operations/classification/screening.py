"""The requests on which scikit-learn's answer is an accident, and so is never demanded."""

from conformance.datasets.weights import add_exactly
from conformance.operations.classification import RATIOS
from conformance.protocol.case import Request, Tolerance
from conformance.protocol.comparison import leaves

LAST_BITS = Tolerance(relative=1e-12, absolute=1e-12)


def is_robust(request: Request) -> bool:
    if request["op"] == "auc":
        return all(type(value) is not str for value in (*request["x"], *request["y"]))
    return _has_sound_labels(request) and _has_sound_weights(request) and _can_be_cut(request)


def tolerance_of(request: Request) -> Tolerance | None:
    """A dot product's bits depend on the BLAS, and an interpolation's on fused multiply-add."""
    weights = request.get("sample_weight", ())
    is_dot = request.get("normalize") is False and not add_exactly(weights)
    return LAST_BITS if is_dot or request.get("max_fpr", 1) < 1 else None


def _has_sound_labels(request: Request) -> bool:
    listed = request.get("labels", [])
    named = [*leaves(request["y_true"]), *leaves(request.get("y_pred", [])), *listed]
    is_binary = request["op"] in RATIOS and request.get("average", "binary") == "binary"
    is_flat = not isinstance(request["y_true"][0], list)
    takes_label_1 = request["op"] == "average_precision_score" and len(set(named)) <= 2
    if is_binary or "pos_label" in request or (takes_label_1 and is_flat):
        named.append(request.get("pos_label", 1))
    rows = [request[name][0] for name in ("y_true", "y_pred", "y_score") if name in request]
    return (
        len({isinstance(label, str) for label in named}) == 1
        and len(set(listed)) == len(listed)
        and not any(isinstance(row, list) and len(row) == 1 for row in rows)
    )


def _has_sound_weights(request: Request) -> bool:
    weights = request.get("sample_weight", ())
    # Whether two steps of the curve are equal would be decided by rounding.
    is_thinned = request["op"] == "roc_curve" and request.get("drop_intermediate", True)
    return all(weight == 0 or 1e-3 <= weight <= 1e9 for weight in weights) and (
        not is_thinned or add_exactly(weights)
    )


def _can_be_cut(request: Request) -> bool:
    """Under `max_fpr`, scikit-learn trips over a curve whose negatives all have weight 0."""
    if request.get("max_fpr", 1) == 1 or "sample_weight" not in request:
        return True
    weighed = [y for y, w in zip(request["y_true"], request["sample_weight"], strict=True) if w]
    return not isinstance(weighed[0], list) and min(request["y_true"]) in weighed
