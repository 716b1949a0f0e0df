"""How much of a warm `matrix` is spent outside scikit-learn. Windows does not count child processes."""

import sys
import time
from tempfile import TemporaryDirectory

from benchmarks.timing import CLI, Rows, duration, process, require

WITH_TIMES = """
import atexit, os
from conformance.commands import main
atexit.register(lambda: print(sum(os.times()[:2]), sum(os.times()[2:4])))
main()
"""


def share() -> Rows:
    yield ["by the clock", "processor time", "outside scikit-learn"]
    with TemporaryDirectory() as folder:
        _processor_times(folder, "matrix", "--id", "ward/pair/*")  # It builds the environments.
        start = time.perf_counter()
        own, children = _processor_times(folder, "matrix")
        clock = time.perf_counter() - start
        _, reference = _processor_times(
            folder, "check", "--suite", "all", "--", *CLI, "adapter", "reference"
        )
    total = own + children
    yield [duration(clock), duration(total), f"{(own + reference) / total:.0%}"]


def _processor_times(folder: str, *words: str) -> list[float]:
    """The command's own, and that of the processes which it started."""
    output = process([sys.executable, "-c", WITH_TIMES, *words], cwd=folder)()
    require(b"not run" not in output, "a scikit-learn version could not be run")
    return [float(seconds) for seconds in output.split()[-2:]]
