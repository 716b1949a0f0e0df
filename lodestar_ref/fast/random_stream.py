"""NumPy's own generator, in place of the plain one."""

from typing import Any

import numpy as np
from numpy.random.bit_generator import ISeedSequence


class _Blank(ISeedSequence):
    """`RandomState(seed)` spends most of its time on a state that the seed then replaces."""

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        return [0] * n_words


def new_stream(seed: int) -> np.random.RandomState:
    stream = np.random.RandomState(np.random.MT19937(_Blank()))  # type: ignore[arg-type]
    stream.seed(seed)
    return stream
