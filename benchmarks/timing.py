"""Timing calls and whole processes."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import Any

Rows = Iterator[list[str]]
CLI = [sys.executable, "-m", "conformance"]
ROUNDS = 3


def race(*calls: Callable[[], Any], loops: int = 1) -> tuple[list[float], list[Any]]:
    """Each call's median seconds, and its result. They take turns, so noise falls on all alike."""
    seconds: list[list[float]] = [[] for _ in calls]
    results = [None] * len(calls)
    for _ in range(ROUNDS):
        for i, call in enumerate(calls):
            start = time.perf_counter()
            for _ in range(loops):
                results[i] = call()
            seconds[i].append((time.perf_counter() - start) / loops)
    return [median(times) for times in seconds], results


def process(words: Sequence[object], status: int = 0, **options: Any) -> Callable[[], bytes]:
    def run() -> bytes:
        done = subprocess.run([str(word) for word in words], capture_output=True, **options)
        require(
            done.returncode == status, f"{words} exited {done.returncode}: {done.stderr[-500:]!r}"
        )
        return done.stdout

    return run


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"benchmark failed: {what}")


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"


def ratio(theirs: float, ours: float) -> str:
    return f"{theirs / ours:.1f}x"
