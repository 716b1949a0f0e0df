"""Compiling plain functions with numba, which is optional. No other module needs to import it.

A variant of a plain step that only needs compiling is one line:

    def number_nodes(pairs, order):
        return run_compiled(tree.number_nodes, pairs, order, seconds=2e-6 * len(pairs))

A variant with more to do asks first, and otherwise declines or uses NumPy:

    def neighbours(samples, radius):
        if not worth_compiling(search, seconds=1e-8 * len(samples) ** 2):
            return NotImplemented
        return compiled(search)(build_index(samples), radius)

A *kernel* is a module-level function. It is compiled together with every function of `lodestar_ref`
that it calls by a bare name, past any `faster_in`; none may be recursive. Compiled code has no
fastmath and no bounds checks, divides by zero as NumPy does, and releases the GIL, so `threads.py`
can spread it over cores. Each new type of argument costs another compile: pass C-ordered, writable
arrays of one type. `calls.with_stand_ins` makes a kernel that runs plain rules on other storage.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from inspect import unwrap
from pathlib import Path
from threading import Lock
from typing import Any, Literal, cast

from lodestar_ref.fast.calls import Function

LOADING_SECONDS = 0.5
"""About what it takes to import numba and load compiled code from the disk."""
COMPILING_SECONDS = 5.0
"""About what it takes to compile a kernel for the first time."""
SMALL_JOB_SECONDS = 0.1
PATIENCE_SECONDS = 30.0
"""Jobs below the first, such as fixtures, lead to a compile only once they add up to the second."""

_spent: defaultdict[Any, float] = defaultdict(float)
_spent_on_large_jobs: defaultdict[Any, float] = defaultdict(float)
_kernels: dict[Any, Any] = {}
_lock = Lock()
_forced: list[bool] = []
_repeats = [1]


def run_compiled(kernel: Callable[..., Any], *arguments: Any, seconds: float) -> Any:
    """The kernel's result if it is `worth_compiling`, and otherwise NotImplemented."""
    return compiled(kernel)(*arguments) if worth_compiling(kernel, seconds) else NotImplemented


def worth_compiling(kernel: Callable[..., Any], seconds: float) -> bool:
    """Whether to compile for a job that would otherwise take about `seconds`. Never without numba.

    The answer turns to yes once the kernel's jobs have cost as much as getting it ready would.
    """
    if _forced:
        return _forced[-1] and has_numba()
    if kernel in _kernels and _kernels[kernel].is_loaded:
        return True
    _spent[kernel] += seconds
    _spent_on_large_jobs[kernel] += seconds if seconds > SMALL_JOB_SECONDS else 0.0
    foreseen = seconds * _repeats[-1] if seconds > SMALL_JOB_SECONDS else 0.0
    spent, large = max(_spent[kernel], foreseen), max(_spent_on_large_jobs[kernel], foreseen)
    is_started = any(other.is_loaded for other in list(_kernels.values()))
    if spent < LOADING_SECONDS / (50 if is_started else 1):
        return False
    if large > COMPILING_SECONDS or spent > PATIENCE_SECONDS:
        return has_numba()
    return _may_be_on_disk(kernel) and has_numba() and bool(_kernel(kernel).is_on_disk)


def compiled(kernel: Function) -> Function:
    """Needs numba. The first call compiles, with a record to the logger `lodestar_ref.compiler`,
    unless the code is on disk already."""
    return cast("Function", _kernels.get(kernel) or _kernel(kernel))


def inlining(how: Literal["early", "never"], *steps: Callable[..., Any]) -> None:
    """Tune how steps enter their callers. By default LLVM inlines them all.

    numba optimises a step again for each level above it, so "early", which pastes a step into its
    callers, shortens a deep compile. "never" suits a long step that is called from many places.
    """
    for step in steps:
        vars(unwrap(step))["inlining"] = how


@contextmanager
def compiling(always: bool) -> Iterator[None]:
    """Within this, every job is worth compiling, or none is."""
    _forced.append(always)
    try:
        yield
    finally:
        _forced.pop()


@contextmanager
def repeating(times: int) -> Iterator[None]:
    """Within this, each job will come so many times. A compile that they repay then starts at once."""
    _repeats.append(times)
    try:
        yield
    finally:
        _repeats.pop()


@cache
def _may_be_on_disk(kernel: Callable[..., Any]) -> bool:
    """A look in numba's usual folders, since importing it to ask would slow a cold start."""
    plain, chosen = unwrap(kernel), os.environ.get("NUMBA_CACHE_DIR")
    source = Path(plain.__code__.co_filename)
    pattern = f"{source.stem}.{plain.__name__}_*.nbi"
    if chosen:
        return any(Path(chosen).glob(f"*/{pattern}"))
    return not os.access(source.parent, os.W_OK) or any(
        source.parent.glob(f"__pycache__/{pattern}")
    )


@cache
def has_numba() -> bool:
    try:
        import numba
    except ImportError:
        return False
    return not numba.config.DISABLE_JIT


def _kernel(function: Callable[..., Any]) -> Any:
    from lodestar_ref.fast.kernel import Kernel  # It imports numba, which is slow.

    with _lock:
        if function not in _kernels:
            _kernels[function] = Kernel(function)
        return _kernels[function]
