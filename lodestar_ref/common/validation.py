"""What is refused. Each check raises a ValueError that names the cause."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.cosine import centred_rows
from lodestar_ref.common.metric import CORRELATION, COSINE, METRICS, PRECOMPUTED


class TooLargeError(MemoryError, ValueError):
    """The input is past a stated limit."""


def dense(values: Any) -> Any:
    """A sparse matrix as an array, and anything else as it is."""
    return values.toarray() if hasattr(values, "toarray") else values


def as_samples(samples: ArrayLike, *, missing: bool = False) -> Floats:
    """Rows of finite doubles, all of one length. With `missing`, NaN may stand among them."""
    try:
        given = np.asarray(samples)
        if given.dtype.kind == "c":
            raise ValueError("complex numbers have no order")
        # One kind of array, so that one compiled version serves every caller.
        array = np.array(
            given, dtype=np.float64, order="C", copy=None if given.flags.carray else True
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"samples must be rows of numbers, all of one length: {error}") from None
    if array.ndim != 2 or array.size == 0:
        raise ValueError(
            f"samples must be one or more rows of one or more features, got shape {array.shape}"
        )
    if not missing:
        check_finite(array)
    elif np.isinf(array).any():
        check_finite(np.where(np.isnan(array), 0.0, array))
    return array


def check_finite(samples: Floats) -> None:
    finite = np.isfinite(samples)
    if np.count_nonzero(finite) < finite.size:
        row, feature = np.argwhere(~finite)[0]
        cause = "NaN" if np.isnan(samples[row, feature]) else "infinity"
        raise ValueError(f"samples contain {cause} at row {row}, feature {feature}")


def metric_code(metric: str) -> int:
    if not isinstance(metric, str) or metric not in METRICS:
        raise ValueError(
            f"unsupported metric {metric!r}; choose one of {', '.join(METRICS)}. For any other, "
            "compute the distances yourself and pass the matrix with metric='precomputed'"
        )
    return METRICS[metric]


def check_metric_input(samples: Floats, metric: int) -> None:
    if metric == PRECOMPUTED and samples.shape[0] != samples.shape[1]:
        raise ValueError(f"precomputed distances must be square, got shape {samples.shape}")
    if metric == COSINE and not samples.any(axis=1).all():
        row = samples.any(axis=1).argmin()
        raise ValueError(f"the cosine metric is undefined for the zero vector at row {row}")
    if metric == CORRELATION and not (varies := centred_rows(samples).any(axis=1)).all():
        raise ValueError(
            f"the correlation metric is undefined for the constant row {varies.argmin()}"
        )
