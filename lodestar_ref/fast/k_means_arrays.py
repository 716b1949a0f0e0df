"""What the kernels of K-means do, with NumPy alone, on pieces that stay in the cache."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.fast.calls import with_stand_ins
from lodestar_ref.fast.k_means_kernels import LANES, Singles
from lodestar_ref.k_means import distances, seeding

CELLS = 2**16


def fill_blocks(samples: Floats, origin: Floats, scale: float, blocks: NDArray[Any]) -> None:
    with np.errstate(over="ignore"):
        for b, block in enumerate(blocks):
            rows = samples[b * LANES : (b + 1) * LANES]
            block[:, : len(rows)] = ((rows - origin) * scale).T


def block_lengths(blocks: Singles) -> Singles:
    return np.asarray(np.einsum("bfi,bfi->bi", blocks, blocks))


def clear_winners(
    blocks: Singles, lengths: Singles, factors: Singles, starts: Singles, margin: Singles, out: Ints
) -> None:
    """Each centre within the margin adds k and its number, so only a lone one leaves under 2k."""
    k = len(factors)
    marks, step = np.arange(k, 2 * k, dtype=np.float32), 2 * CELLS // (k * LANES) + 1
    with np.errstate(all="ignore"):
        for part in (slice(at, at + step) for at in range(0, len(blocks), step)):
            costs = factors @ blocks[part]
            costs += starts[:, None]
            limits = costs.min(axis=1) + (margin[0] + margin[1] * lengths[part])
            np.less_equal(costs, limits[:, None], out=costs)
            winners = marks @ costs - k
            out[part] = np.where((winners >= 0) & (winners < k), winners, NONE)


def add_samples(
    sums: Floats, masses: Floats, samples: Floats, weights: Floats, labels: Ints
) -> None:
    """`add.at` is several times quicker on one axis than on two."""
    np.add.at(masses, labels, weights)
    step = max(CELLS // samples.shape[1], 2048)
    for part in (slice(at, at + step) for at in range(0, len(samples), step)):
        for total, column in zip(sums.T, samples[part].T, strict=True):
            np.add.at(total, labels[part], column * weights[part])


def dot_products(samples: Floats, centres: Floats) -> Floats:
    """With the sides changed, NumPy's inner loop runs over the samples."""
    products, step = np.empty((len(centres), len(samples))), CELLS // (2 * len(centres)) + 1
    for at in range(0, len(samples), step):
        products[:, at : at + step] = distances.dot_products(centres, samples[at : at + step])
    return products.T


try_candidates = with_stand_ins(seeding.try_candidates, {distances.dot_products: dot_products})
