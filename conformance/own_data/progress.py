"""Saying what a long fit is doing, in lines that suit the log of a CI job as well as a terminal."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

FIRST_SECONDS, EVERY_SECONDS = 3.0, 5.0


class _Saying(logging.Handler):
    """Says each message once."""

    def __init__(self, say: Callable[[str], object]) -> None:
        super().__init__()
        self.say, self.said = say, set[str]()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self.said:
            self.said.add(message)
            self.say(message)


@contextmanager
def progress(say: Callable[[str], object]) -> Iterator[Callable[[str], object]]:
    """A function to call with each step as it begins. A quick run says nothing."""
    steps, finished, start = ["starting"], Event(), time.monotonic()

    def report() -> None:
        wait = FIRST_SECONDS
        while not finished.wait(wait):
            say(f"{time.monotonic() - start:.0f} s: {steps[-1]}")
            wait = EVERY_SECONDS

    reporter = Thread(target=report, daemon=True)
    compiler, handler = logging.getLogger("lodestar_ref.compiler"), _Saying(say)
    compiler.setLevel(logging.INFO)
    compiler.addHandler(handler)
    reporter.start()
    try:
        yield steps.append
    finally:
        compiler.removeHandler(handler)
        finished.set()
        reporter.join()
