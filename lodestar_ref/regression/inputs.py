"""Reading targets and weights. Each check raises a ValueError that names the cause."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.vectors import as_finite, as_sample_weight

Multioutput = str | Floats


class Targets(NamedTuple):
    """The tables have a row for each sample and a column for each output."""

    true: Floats
    predicted: Floats
    weights: Floats | None


def as_targets(y_true: ArrayLike, y_pred: ArrayLike, weights: ArrayLike | None) -> Targets:
    true, predicted = _as_columns(y_true, "y_true"), _as_columns(y_pred, "y_pred")
    if true.shape != predicted.shape:
        raise ValueError(
            f"y_true and y_pred must have one shape, got {true.shape} and {predicted.shape}"
        )
    return Targets(true, predicted, as_sample_weight(weights, len(true)))


def as_multioutput(multioutput: ArrayLike | None, outputs: int, *more_names: str) -> Multioutput:
    if multioutput is None:
        return "uniform_average"
    if isinstance(multioutput, str):
        if multioutput not in (names := ("raw_values", "uniform_average", *more_names)):
            raise ValueError(f"multioutput must be weights or one of {names}, got {multioutput!r}")
        return multioutput
    weights = as_finite(multioutput, "multioutput")
    if outputs == 1 or weights.shape != (outputs,):
        raise ValueError("a list in multioutput needs two or more outputs, and a weight for each")
    return weights


def _as_columns(values: ArrayLike, name: str) -> Floats:
    array = as_finite(values, name)
    if array.ndim not in (1, 2) or array.size == 0:
        raise ValueError(f"{name} must hold one or more samples, got shape {array.shape}")
    return array.reshape(len(array), -1)
