"""The scatter matrix in blocks that stay in the cache, without a centred copy of all samples."""

from inspect import unwrap

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.pca import analysis

BLOCK_VALUES = 2**15
LEAST_ROWS = 2048
"""With fewer, adding up wide matrices costs more than the cache saves."""


def scatter_matrix(samples: Floats, mean: Floats) -> Floats:
    plain, features = unwrap(analysis.scatter_matrix), len(mean)
    rows = max(BLOCK_VALUES // features, LEAST_ROWS)
    total = np.zeros((features, features))
    for start in range(0, len(samples), rows):
        total += plain(samples[start : start + rows], mean)
    return total
