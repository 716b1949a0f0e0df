"""Setting aside the copies of a sample. In Prim's order they follow the lowest at once, at height 0."""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints

SCATTER = np.uint64(0x9E3779B97F4A7C15)


def find_copies(samples: Floats) -> tuple[Ints, Ints]:
    """The samples that equal no lower one; and by sample, its next copy or NONE.

    A hash table finds them. The samples must hold no negative zero.
    """
    n, bits, size = len(samples), samples.view(np.uint64), 2
    while size < 2 * n:
        size *= 2
    latest, following = np.full(size, NONE, np.int32), np.full(n, NONE)
    originals, count = np.empty(n, np.int64), 0
    for i in range(n):
        code = np.uint64(0)
        for f in range(bits.shape[1]):
            code = (code ^ bits[i, f]) * SCATTER
            code ^= code >> np.uint64(32)
        place = np.int64(code * SCATTER >> np.uint64(32)) & (size - 1)
        while latest[place] != NONE and _differ(samples, i, latest[place]):
            place = (place + 1) & (size - 1)
        if latest[place] == NONE:
            originals[count] = i
            count += 1
        else:
            following[latest[place]] = i
        latest[place] = i
    return originals[:count], following


def _differ(samples: Floats, i: int, j: int) -> bool:
    differ = False
    for f in range(samples.shape[1]):
        differ |= samples[i, f] != samples[j, f]
    return differ


def with_copies(order: Ints, heights: Floats, following: Ints) -> tuple[Ints, Floats]:
    everyone, joins, count = np.empty(len(following), np.int64), np.zeros(len(following)), 0
    for turn in range(len(order)):
        sample, joins[count] = order[turn], heights[turn]
        while sample != NONE:
            everyone[count], sample = sample, following[sample]
            count += 1
    return everyone, joins
