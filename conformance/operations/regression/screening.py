"""The requests on which scikit-learn's answer is an accident, and so is never demanded."""

from math import fsum
from sys import float_info

from conformance.datasets.weights import add_exactly
from conformance.operations.regression import ERRORS
from conformance.protocol.case import Request
from conformance.protocol.comparison import leaves

Column = list[float]
Output = tuple[Column, Column, Column]
"""The truth, the prediction and the weights, of the samples that have weight."""


def is_robust(request: Request) -> bool:
    multioutput = request.get("multioutput")
    weights = [
        *request.get("sample_weight", ()),
        *(multioutput if type(multioutput) is list else ()),
    ]
    numbers = [*leaves(request["y_true"]), *leaves(request["y_pred"]), *weights]
    if min(weights, default=0) < 0 or not all(v == 0 or 1e-70 < abs(v) < 1e70 for v in numbers):
        return False
    if request["op"] in ERRORS:
        return True
    if request["op"] == "r2_score" and len(request["y_true"]) == 1:
        return multioutput != "raw_values"  # scikit-learn gives one NaN, not a list.
    return all(_spread_is_sure(*output) for output in outputs_of(request))


def outputs_of(request: Request) -> list[Output]:
    weights = request.get("sample_weight") or [1] * len(request["y_true"])
    true, predicted = (
        zip(
            *([*leaves(row)] for row, w in zip(request[side], weights, strict=True) if w),
            strict=True,
        )
        for side in ("y_true", "y_pred")
    )
    kept = [weight for weight in weights if weight]
    return [(list(t), list(p), kept) for t, p in zip(true, predicted, strict=True)]


def _spread_is_sure(true: Column, predicted: Column, weights: Column) -> bool:
    """Whether the rounding of a mean, in whatever order it is summed, stays out of the score."""
    if len(set(true)) == 1:
        return add_exactly([*true, *predicted, *weights]) and max(weights) < 2**10
    total = fsum(weights)
    mean = fsum(v * w for v, w in zip(true, weights, strict=True)) / total
    variance = fsum((v - mean) ** 2 * w for v, w in zip(true, weights, strict=True)) / total
    rounding = float_info.epsilon * max(map(abs, true + predicted))
    return len(true) * rounding**2 <= 1e-13 * variance
