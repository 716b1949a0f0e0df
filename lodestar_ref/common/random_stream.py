"""NumPy's seeded stream, as scikit-learn draws from it. docs/spec-random.md gives it to the bit."""

from numbers import Integral

import numpy as np

from lodestar_ref.common.twister import Twister
from lodestar_ref.common.variants import faster_in

Stream = Twister | np.random.RandomState
"""The reference calls `random_sample`, `randint` and `permutation`, and no other method."""
Seed = int | Stream | None


def seeded_stream(random_state: Seed) -> Stream:
    """A stream that is already running goes on from where it is."""
    if isinstance(random_state, Stream):
        return random_state
    if random_state is None or random_state is np.random:  # type: ignore[comparison-overlap]
        return np.random.mtrand._rand
    if not isinstance(random_state, Integral) or not 0 <= random_state < 2**32:
        raise ValueError(f"random_state must be from 0 to 2**32 - 1, got {random_state!r}")
    return new_stream(int(random_state))


@faster_in("random_stream", when=lambda seed: True)
def new_stream(seed: int) -> Stream:
    return Twister(seed)
