"""Nearest neighbours with no compiler. SciPy's k-d tree proposes a few more than are needed, and the
plain formula measures those. A row stands if its last neighbour is clearly nearer than all the rest.
"""

from importlib.util import find_spec

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import CHEBYSHEV, EUCLIDEAN, MANHATTAN
from lodestar_ref.common.space import Space, unreduced
from lodestar_ref.fast.spatial.blocks import reduced_between, seconds_for_all_pairs
from lodestar_ref.fast.threads import thread_count

POWERS = {EUCLIDEAN: 2, MANHATTAN: 1, CHEBYSHEV: np.inf}
MOST_FEATURES = 8
FEWEST_SECONDS = 0.03
"""A quicker job does not repay importing SciPy, even if it comes ten times."""
CELLS = 2**18
EXTRA = (2, 16, 128)
"""How many more are proposed, in each round, for the rows that ties have left open."""


def suits_shortlists(space: Space) -> bool:
    features = space.samples.shape[1]
    if seconds_for_all_pairs(space) < FEWEST_SECONDS or features > MOST_FEATURES:
        return False
    # SciPy would measure between all the copies of a sample, and no shortlist would hold them.
    sums = (space.samples * np.exp(np.arange(features))).sum(axis=1)
    copies = np.unique(sums, return_counts=True)[1].max()
    return bool(copies < EXTRA[-1]) and find_spec("scipy") is not None


def seconds_for_shortlists(space: Space, k: int) -> float:
    n, features = space.samples.shape
    searching = n * (k + 6) * (2e-7 + 1e-8 * 2 ** min(features, MOST_FEATURES))
    return float(searching if seconds_for_all_pairs(space) >= FEWEST_SECONDS else 0)


def nearest_shortlisted(space: Space, k: int, include_self: bool) -> tuple[Ints, Floats] | None:
    """None if more samples tie than a shortlist holds."""
    from scipy.spatial import cKDTree

    samples, metric = space
    n, tree = len(samples), cKDTree(samples)
    indices, lengths, open_rows = np.empty((n, k), np.int64), np.empty((n, k)), tree.indices
    for size in (min(k + 1 + extra, n) for extra in EXTRA):
        left = []
        for rows in np.array_split(open_rows, len(open_rows) * size // CELLS + 1):
            rough, near = tree.query(samples[rows], size, p=POWERS[metric], workers=thread_count())
            near.sort()  # So a stable sort gives a tie to the lowest.
            block = reduced_between(metric, samples.T[:, rows, None], samples.T[:, near])
            apart = unreduced(block, metric)
            if not include_self:
                apart[near == rows[:, None]] = np.inf
            best = apart.argsort(kind="stable")[:, :k]
            indices[rows], lengths[rows] = (np.take_along_axis(a, best, 1) for a in (near, apart))
            # With room for SciPy's rounding, and for underflow.
            left.append(rows[lengths[rows, -1] * (1 + 1e-9) + 1e-150 >= rough[:, -1]])
        if not len(open_rows := np.concatenate(left)):
            return indices, lengths
    return None
