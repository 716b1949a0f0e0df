"""Reading labels, scores and weights. Each check raises a ValueError that names the cause."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.common.validation import dense
from lodestar_ref.common.vectors import as_finite, as_sample_weight

Label = int | float | str
Target = NDArray[Any]
"""A label for each sample; or a table, whose row says which labels that sample has."""
Weights = NDArray[Any] | None

MANY = 2000
"""From this many samples, a faster variant pays."""


class Predictions(NamedTuple):
    true: Target
    predicted: Target
    weights: Weights


def as_predictions(y_true: ArrayLike, y_pred: ArrayLike, weights: ArrayLike | None) -> Predictions:
    true, predicted = as_target(y_true, "y_true"), as_target(y_pred, "y_pred")
    if true.shape != predicted.shape:
        raise ValueError(
            f"y_true and y_pred must have one shape, got {true.shape} and {predicted.shape}"
        )
    if (true.dtype.kind == "U") != (predicted.dtype.kind == "U"):
        raise ValueError("y_true and y_pred must be both numbers or both text")
    return Predictions(true, predicted, as_weights(weights, len(true)))


def as_target(values: Any, name: str) -> Target:
    try:
        target = np.asarray(dense(values))
    except ValueError:
        raise ValueError(f"the rows of {name} must all have one length") from None
    if target.ndim not in (1, 2) or target.size == 0:
        raise ValueError(f"{name} must hold one or more samples, got shape {target.shape}")
    target = _whole_or_text(target, name)
    if target.ndim == 1 or target.shape[1] == 1:
        return target.ravel()
    if target.dtype.kind == "U" or target.min() < 0 or target.max() > 1:
        raise ValueError(f"a table in {name} must hold only 0 and 1")
    return target.astype(np.bool_)


def _whole_or_text(target: Target, name: str) -> Target:
    if target.dtype.kind in "OT":
        if len({issubclass(kind, str) for kind in set(map(type, target.flat))}) > 1:
            raise ValueError(f"{name} must be all numbers or all text")
        target = np.array(target.tolist())
    if target.dtype.kind == "f" and ((np.abs(target) < 2.0**63) & (target == target.round())).all():
        return target.astype(np.int64)
    if target.dtype.kind not in "biuU":
        raise ValueError(f"the labels in {name} must be whole numbers or text")
    return target


def as_scores(y_score: ArrayLike, n: int) -> NDArray[Any]:
    """Integers stay as they are, since doubles would join the largest of them."""
    given = np.asarray(y_score)
    scores = given if given.dtype.kind in "iu" else as_finite(given, "y_score")
    if scores.ndim not in (1, 2) or len(scores) != n or scores.size == 0:
        raise ValueError(f"y_score must cover the {n} samples, got shape {scores.shape}")
    return scores.ravel() if scores.size == n else scores


def as_weights(sample_weight: ArrayLike | None, n: int) -> Weights:
    """Integers stay integers, as the confusion matrix then does, while their sums are exact."""
    weights = as_sample_weight(sample_weight, n)
    if weights is None or np.asarray(sample_weight).dtype.kind not in "biu":
        return weights
    return weights.astype(np.int64) if np.abs(weights).sum() < 2**53 else weights


def as_label_list(labels: ArrayLike) -> list[Label]:
    if np.ndim(labels) != 1 or np.size(labels) == 0:
        raise ValueError("labels must be a flat list of one or more labels")
    return list(np.asarray(labels).tolist())
