"""Between Python's values and JSON's, which lacks NaN and the infinities and so spells them."""

from __future__ import annotations

from math import isfinite
from typing import Any

import numpy as np

SPELT = ("NaN", "Infinity", "-Infinity")
_SIMPLE = {int, float, bool}


def arguments_of(request: dict[str, Any]) -> dict[str, Any]:
    """A request's fields as keywords. A field that is null counts as absent."""
    given = (name for name, value in request.items() if value is not None)
    return {name: from_wire(request[name]) for name in given if name not in ("id", "op")}


def from_wire(value: Any) -> Any:
    if type(value) is list:
        return value if _SIMPLE.issuperset(map(type, value)) else [*map(from_wire, value)]
    return float(value) if value in SPELT else value


def to_wire(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        plain = value.dtype.kind in "iubU" or (value.dtype.kind == "f" and np.isfinite(value).all())
        return value.tolist() if plain else to_wire(value.tolist())
    if isinstance(value, dict):
        return {name: to_wire(item) for name, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [*map(to_wire, value)]
    if isinstance(value, float) and not isfinite(value):
        return "NaN" if value != value else "Infinity" if value > 0 else "-Infinity"
    return value
