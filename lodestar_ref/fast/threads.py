"""Spreading compiled kernels, which release the GIL, over the cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_blas_lock = Lock()
"""The limit is the whole process's, so two that overlapped could leave it in place."""


def thread_count() -> int:
    """The cores that this process may use, or fewer if OMP_NUM_THREADS says so."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores or 1, int(limit)) if limit.isdecimal() and int(limit) else cores or 1


def in_threads(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    """The results, in order. Cut the tasks by size, so that no bit depends on the count of threads."""
    if thread_count() == 1:
        return [work(task) for task in tasks]
    with ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(work, tasks))


def products_in_threads(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    """For work that multiplies small matrices. BLAS's own threads would only wait on each other."""
    try:
        from threadpoolctl import threadpool_limits
    except ImportError:  # The reference needs only NumPy.
        return [work(task) for task in tasks]
    with _blas_lock, threadpool_limits(1, "blas"):
        return in_threads(work, tasks)
