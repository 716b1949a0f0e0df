"""Run a plain function as it stands, or compiled by numba once there is enough work to repay that."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import PRECOMPUTED
from lodestar_ref.common.variants import is_plain_only

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

TINY = 10
"""Work on this many samples or fewer never starts the compiler, however often it is repeated."""

PLAIN_STEPS = 2_000_000
"""The inner-loop steps that plain Python takes in about the time that numba needs to load."""

COMPILING_STEPS = 60_000_000
"""The same for a first compile, which takes some seconds and is then cached on disk."""

_compiled: dict[Any, Any] = {}
_lock = threading.Lock()
_steps_so_far = 0
_avoids_compiling = False


def fastest(kernel: Kernel, *, samples: int, steps: int) -> Kernel:
    """The version of `kernel` to use for a job of about `steps` inner-loop steps."""
    global _steps_so_far
    if is_plain_only():
        return kernel
    if kernel in _compiled:
        return cast("Kernel", _compiled[kernel])
    if samples > TINY:
        _steps_so_far += steps
        if _steps_so_far > COMPILING_STEPS or (_steps_so_far > PLAIN_STEPS and _repays(kernel)):
            return compiled(kernel)
    return plain(kernel)


def steps_for_all_pairs(samples: Floats, metric: int) -> int:
    """About the work of measuring from every sample to every other, as a fit without a graph does."""
    n, features = samples.shape
    return int(n * n * (4 if metric == PRECOMPUTED else features + 4))


def avoid_first_compile() -> None:
    """For a process that must not stall: compile only once plain runs have cost as much."""
    global _avoids_compiling
    _avoids_compiling = True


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
def _repays(kernel: FunctionType) -> bool:
    """Whether its compiled code is on disk already, or can be kept there for later processes."""
    with _lock:
        dispatcher = _dispatcher(kernel)
    folder, name = dispatcher.stats.cache_path, dispatcher.py_func.__qualname__
    if folder is None:
        return False
    return not _avoids_compiling or any(Path(folder).glob(f"*.{name}-*.nbc"))


def _dispatcher(kernel: Callable[..., Any]) -> Any:
    from lodestar_ref.fast.translation import dispatcher_of  # It imports numba, which is slow.

    return dispatcher_of(kernel)
