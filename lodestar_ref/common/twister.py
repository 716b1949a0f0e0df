"""MT19937, and the three draws that NumPy's `RandomState` makes from it. See docs/spec-random.md."""

from collections.abc import Callable
from math import prod
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

WORDS = 624
Size = int | tuple[int, ...] | None


class Twister:
    """The public methods take NumPy's arguments and give NumPy's answers."""

    def __init__(self, seed: int) -> None:
        self.state = seeded_state(seed)
        self.position = 0

    def random_sample(self, size: Size = None) -> Any:
        return _filled(size, np.float64, lambda: uniform_double(self))

    def randint(
        self, low: int, high: int | None = None, size: Size = None, dtype: DTypeLike = np.int64
    ) -> Any:
        """From `low` up to, but without, `high`; or from 0 up to `low`, if that stands alone."""
        low, high = (0, int(low)) if high is None else (int(low), int(high))
        if low >= high:
            raise ValueError(f"there is no integer from {low} up to, but without, {high}")
        if np.dtype(dtype).itemsize < 4:
            raise ValueError("NumPy draws integers of under 32 bits in another way")
        return _filled(size, dtype, lambda: low + integer_up_to(self, high - low - 1))

    def permutation(self, items: int | ArrayLike) -> Any:
        """A shuffled copy of `items`; or of 0 to n - 1, if it is a number n."""
        array = np.arange(int(items)) if isinstance(items, Integral) else np.asarray(items)
        return array[shuffled_order(self, len(array))]


def seeded_state(seed: int) -> list[int]:
    state = [seed]
    for i in range(1, WORDS):
        seed = (1812433253 * (seed ^ (seed >> 30)) + i) & 0xFFFFFFFF
        state.append(seed)
    return state


def next_word(stream: Twister) -> int:
    """Renewing each word as it is needed gives the same words as renewing all 624 at once."""
    state, i = stream.state, stream.position
    stream.position = (i + 1) % WORDS
    joined = (state[i] & 0x80000000) | (state[stream.position] & 0x7FFFFFFF)
    word = state[i] = state[(i + 397) % WORDS] ^ (joined >> 1) ^ (0x9908B0DF if joined & 1 else 0)
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    return word ^ (word >> 18)


def uniform_double(stream: Twister) -> float:
    high, low = next_word(stream) >> 5, next_word(stream) >> 6
    return (high * 2**26 + low) / 2**53


def integer_up_to(stream: Twister, most: int) -> int:
    """From 0 to `most`, both included."""
    if most == 0:
        return 0
    mask = (1 << most.bit_length()) - 1
    while True:
        bits = next_word(stream)
        if most >= 2**32:
            bits = (bits << 32) | next_word(stream)
        if bits & mask <= most:
            return bits & mask


def shuffled_order(stream: Twister, n: int) -> list[int]:
    order = list(range(n))
    for i in range(n - 1, 0, -1):
        j = integer_up_to(stream, i)
        order[i], order[j] = order[j], order[i]
    return order


def _filled(size: Size, dtype: DTypeLike, draw: Callable[[], float]) -> Any:
    if size is None:
        return draw()
    shape = size if isinstance(size, tuple) else (size,)
    return np.array([draw() for _ in range(prod(shape))], dtype).reshape(shape)
