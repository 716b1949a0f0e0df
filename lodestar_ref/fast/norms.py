"""The lengths of many rows, compiled."""

from typing import Any

from lodestar_ref.common import norms
from lodestar_ref.common.arrays import Floats
from lodestar_ref.fast.compiler import run_compiled


def row_lengths(samples: Floats) -> Any:
    return run_compiled(norms.row_lengths, samples, seconds=3e-7 * samples.size)
