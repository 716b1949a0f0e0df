"""Run a plain function as it stands, or compiled by numba once there is enough work to repay that."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

import numpy as np

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

TINY = 10
"""Work on this many samples or fewer never starts the compiler, however often it is repeated."""

PLAIN_STEPS = 2_000_000
"""The inner-loop steps that plain Python takes in about the time that numba needs to load."""

COMPILING_STEPS = 100_000_000
"""The same for a first compile, which takes some seconds and is then cached on disk."""

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_NOT_INLINED = {"fetch", "squeeze", "merge_rows"}
"""Inlining halves the time of small fits. The first two are long and would double that of compiling,
and the third vectorises well only on its own."""
_compiled: dict[Any, Any] = {}
_registered: set[FunctionType] = set()
_lock = threading.Lock()
_steps_so_far = 0
_compile_from = PLAIN_STEPS


def fastest(kernel: Kernel, *, samples: int, steps: int) -> Kernel:
    """The version of `kernel` to use for a job of about `steps` inner-loop steps."""
    global _steps_so_far
    if kernel in _compiled:
        return cast("Kernel", _compiled[kernel])
    if samples > TINY:
        _steps_so_far += steps
        if _steps_so_far > _compile_from or (_steps_so_far > PLAIN_STEPS and _is_cached(kernel)):
            return compiled(kernel)
    return plain(kernel)


def avoid_first_compile() -> None:
    """For a process that must not stall: compile only once plain runs have cost as much."""
    global _compile_from
    _compile_from = COMPILING_STEPS


def plain(kernel: Kernel) -> Kernel:
    """`kernel` uncompiled, and as quiet about overflow as compiled code is."""
    return np.errstate(all="ignore")(kernel)


def compiled(kernel: Kernel) -> Kernel:
    """`kernel` and all that it calls, compiled without fastmath and cached on disk."""
    with _lock:
        if kernel not in _compiled:
            _compiled[kernel] = _dispatcher(kernel)
    return cast("Kernel", _compiled[kernel])


@cache
def _is_cached(kernel: FunctionType) -> bool:
    with _lock:
        dispatcher = _dispatcher(kernel)
    folder, name = dispatcher.stats.cache_path, dispatcher.py_func.__qualname__
    return folder is not None and any(Path(folder).glob(f"*.{name}-*.nbc"))


@cache
def _dispatcher(kernel: FunctionType) -> Any:
    """It compiles, or loads from the cache, when it is first called."""
    import numba
    from numba.extending import register_jitable

    from lodestar_ref.speed import intrinsics

    for step in set(steps_called_by(kernel)) - intrinsics.COMPILED_FORMS.keys() - _registered:
        register_jitable(forceinline=step.__name__ not in _NOT_INLINED, **_OPTIONS)(step)
        _registered.add(step)
    # numba's cache notices edits to the kernel's own file only, so the name covers the others.
    entry = FunctionType(kernel.__code__, kernel.__globals__)
    entry.__qualname__ = f"{kernel.__name__}_{_source_digest()}"
    try:
        return numba.njit(cache=True, nogil=True, **_OPTIONS)(entry)
    except RuntimeError:  # Neither the install nor the user's cache folder can be written.
        return numba.njit(nogil=True, **_OPTIONS)(entry)


def steps_called_by(function: FunctionType) -> Iterator[FunctionType]:
    pending, seen = [function], {function}
    while pending:
        caller = pending.pop()
        for name in names_in(caller.__code__):
            step = caller.__globals__.get(name)
            if isinstance(step, FunctionType) and step not in seen:
                seen.add(step)
                if step.__module__.startswith("lodestar_ref."):
                    pending.append(step)
                    yield step


@cache
def names_in(code: CodeType) -> set[str]:
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


@cache
def _source_digest() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
