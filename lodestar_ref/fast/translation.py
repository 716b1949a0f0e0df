"""numba's version of a plain function and of all that it calls. The originals are untouched."""

import hashlib
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba

from lodestar_ref.fast.calls import steps_called_by
from lodestar_ref.fast.intrinsics import COMPILED_FORMS

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_PASTED = {
    "nearest_neighbour", "next_sample", "lowest_nearest", "distance",
    "merge", "squeeze_if_due", "current_row", "measure_row",
}  # fmt: skip
"""numba optimises a step again for each level above it, so these levels go into their callers."""
_NOT_INLINED = {"fetch", "squeeze", "merge_rows"}
"""Inlining halves the time of small fits. The first two are long and would double that of compiling,
and the third vectorises well only on its own."""


@cache
def dispatcher_of(kernel: FunctionType) -> Any:
    """It compiles, or loads from the cache, when it is first called."""
    entry = _with_compiled_steps(kernel)
    # numba's cache notices edits to the kernel's own file only, so the name covers the others.
    entry.__qualname__ = f"{kernel.__name__}_{_source_digest()}"
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(entry)
    except RuntimeError:  # Neither the install nor the user's cache folder can be written.
        return numba.njit(nogil=True, **_OPTIONS)(entry)


@cache
def _compiled_step(step: FunctionType) -> Any:
    return numba.njit(
        inline="always" if step.__name__ in _PASTED else "never",
        forceinline=step.__name__ not in _NOT_INLINED,
        no_cpython_wrapper=True,
        **_OPTIONS,
    )(_with_compiled_steps(step))


def _with_compiled_steps(function: FunctionType) -> FunctionType:
    scope = dict(function.__globals__)
    for name, step in steps_called_by(function).items():
        if step not in COMPILED_FORMS:
            scope[name] = _compiled_step(step)
    return FunctionType(function.__code__, scope, None, function.__defaults__)


@cache
def _source_digest() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
