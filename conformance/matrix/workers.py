"""Jobs side by side, with progress, that leave no process behind when interrupted."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.pool import ThreadPool
from typing import TypeVar

import psutil
from joblib import cpu_count

Item = TypeVar("Item")
Result = TypeVar("Result")
OnProgress = Callable[[str, int, int], object]
"""Takes what is being done, the count done and the total."""

POLL = 0.05
GRACE = 2.0
"""How long a halted job may take to end. One that waits for another run's lock never notices."""


class HaltedError(Exception):
    """Ends a job whose result is no longer wanted."""


class Workers:
    def __init__(self, on_progress: OnProgress | None = None) -> None:
        self._on_progress = on_progress
        self._halted = threading.Event()

    def report(self, title: str, done: int, total: int) -> None:
        """Jobs call this as they go, which is also where a halted one ends."""
        if self._halted.is_set():
            raise HaltedError
        if self._on_progress:
            self._on_progress(title, done, total)

    def map(
        self,
        title: str,
        job: Callable[[Item], Result],
        items: Sequence[Item],
        *,
        all_at_once: bool = False,
    ) -> list[Result]:
        """One job a core, or `all_at_once` for jobs that mostly wait."""
        others = set(psutil.Process().children(recursive=True))
        busy: set[int] = set()

        def work(index: int) -> Result:
            busy.add(index)
            try:
                if self._halted.is_set():
                    raise HaltedError
                return job(items[index])
            finally:
                busy.remove(index)

        with ThreadPool(max(1, len(items) if all_at_once else min(cpu_count(), 8))) as pool:
            try:
                jobs = [pool.apply_async(work, [index]) for index in range(len(items))]
                while waiting := [job for job in jobs if not job.ready()]:
                    self.report(title, len(jobs) - len(waiting), len(jobs))
                    waiting[0].wait(POLL)
                self.report(title, len(jobs), len(jobs))
                return [job.get() for job in jobs]
            except BaseException:
                self._halt(busy, others)
                raise

    def _halt(self, busy: set[int], others: set[psutil.Process]) -> None:
        """The runner restarts an adapter that dies, so one round of killing is not enough."""
        self._halted.set()
        deadline = time.monotonic() + GRACE
        while busy:
            started = set(psutil.Process().children(recursive=True)) - others
            for process in started:
                with suppress(psutil.Error):
                    process.kill()
            if not started and time.monotonic() > deadline:
                return
            time.sleep(POLL)
