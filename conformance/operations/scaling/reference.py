"""The reference's answers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from conformance.protocol.case import Answer
from lodestar_ref.scaling.minmax import fit_minmax
from lodestar_ref.scaling.standard import fit_standardisation


def fit_and_apply(
    fit: Callable[..., Any],
    samples: Any,
    transform: Any = None,
    inverse_transform: Any = None,
    **options: Any,
) -> Answer:
    fitted = fit(samples, **options)
    if inverse_transform is not None:
        return {"samples": fitted.inverse_transform(inverse_transform)}
    return {"samples": fitted.transform(samples if transform is None else transform)}


FITS: dict[str, Callable[..., Any]] = {
    "standard_scale": fit_standardisation,
    "minmax_scale": fit_minmax,
}
ANSWERS = {op: partial(fit_and_apply, fit) for op, fit in FITS.items()}
