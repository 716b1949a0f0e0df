"""What the kernels of K-means do, with NumPy alone, on pieces that stay in the cache."""

from importlib.util import find_spec
from inspect import unwrap

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.fast.k_means_kernels import Singles
from lodestar_ref.k_means import distances, seeding

CELLS = 2**17
STRIP = 128
"""Samples in one product. For a longer one the BLAS would start threads, which then wait for ours."""
SPARSE_CELLS = 2**20
"""Fewer do not repay importing SciPy."""


def pieces(samples: Floats) -> list[slice]:
    step = max(CELLS // samples.shape[1], 1024)
    return [slice(at, at + step) for at in range(0, len(samples), step)]


def in_blocks(samples: Floats, origin: Floats, scale: float, k: int) -> tuple[Singles, Singles]:
    """With their squared lengths. A last feature of 1 lets one product add the centres' lengths."""
    n, features = samples.shape
    count = -(-n // max(CELLS // max(k, features), STRIP))
    lanes = -(-n // (count * STRIP)) * STRIP
    blocks = np.ones((count, features + 1, lanes), np.float32)
    with np.errstate(over="ignore"):
        for b, block in enumerate(blocks):
            rows = samples[b * lanes : (b + 1) * lanes]
            block[:-1, : len(rows)] = np.subtract(rows.T, origin[:, None], order="C") * scale
    return blocks, np.einsum("bfi,bfi->bi", blocks[:, :-1], blocks[:, :-1])


def clear_winners(
    blocks: Singles, lengths: Singles, factors: Singles, starts: Singles, margin: Singles, out: Ints
) -> None:
    factors, kind = np.column_stack([factors, starts]), np.min_scalar_type(len(factors))
    numbers = np.arange(len(factors), dtype=kind)[:, None]
    costs = np.empty((len(factors), blocks.shape[2]), np.float32)
    with np.errstate(all="ignore"):
        for block, slack, labels in zip(blocks, margin[0] + margin[1] * lengths, out, strict=True):
            np.matmul(factors, _in_strips(block), out=_in_strips(costs))
            within = (costs <= costs.min(axis=0) + slack).view(np.uint8)
            labels[:] = (within * numbers).max(axis=0)
            labels[within.sum(axis=0, dtype=kind) != 1] = NONE


def _in_strips(table: Singles) -> Singles:
    return table.reshape(len(table), -1, STRIP).swapaxes(0, 1)


def add_samples(
    sums: Floats, masses: Floats, samples: Floats, weights: Floats, labels: Ints
) -> None:
    """A sparse product adds in order too, but from 0.0. `add.at` is quickest on one axis."""
    np.add.at(masses, labels, weights)
    terms = samples if (weights == 1).all() else samples * weights[:, None]
    if terms.size >= SPARSE_CELLS and not sums.view(np.int64).any() and find_spec("scipy"):
        from scipy.sparse import csc_array

        n = len(labels)
        sums += csc_array((np.ones(n), labels, np.arange(n + 1)), shape=(len(sums), n)) @ terms
        return
    for part in pieces(terms):
        for total, column in zip(sums.T, terms[part].T, strict=True):
            np.add.at(total, labels[part], column)


def squared_lengths(rows: Floats) -> Floats:
    plain = unwrap(distances.squared_lengths)
    return np.concatenate([plain(np.asfortranarray(rows[part])) for part in pieces(rows)])


def inertia_of(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> float:
    squares = [
        distances.squared_distances(samples[part], centres.take(labels[part], axis=0))
        for part in pieces(samples)
    ]
    return distances.sum_in_order(np.concatenate(squares) * weights)


class Trials:
    """Stands for `try_candidates`, but a trial that clearly loses has only an infinite potential.

    A product in any order bounds the distances from below. The plain rule measures the trials that may
    be best, on the samples that they may bring nearer. Each call overwrites the last one's results.
    """

    def __init__(self, samples: Floats, lengths: Floats, weights: Floats) -> None:
        self._samples, self._lengths, self._weights = samples, lengths, weights
        # Either way, a distance rounds 2d + 4 times at most, each by 2^-53 of |x|² + |c|².
        self._error = 8 * (samples.shape[1] + 2) * 2.0**-53
        self._lowered = lengths * (1 - self._error) - 1e-300
        self._weight, self._weighted_lengths = weights.sum(), weights @ lengths
        self._results = np.empty((2, 0, len(samples)))

    def __call__(self, closest: Floats, candidates: Ints) -> tuple[Floats, Floats]:
        if self._results.shape[1] != len(candidates):
            self._results = np.empty((2, len(candidates), len(self._samples)))
        (left, potentials), closest = self._results, closest.copy()
        np.matmul(-2 * self._samples[candidates], self._samples.T, out=left)
        left += self._lowered
        left += self._lowered[candidates, None]
        np.minimum(left, closest, out=left)
        potentials[:, -1] = np.inf
        for t in self._contenders(left @ self._weights, candidates):
            nearer = np.flatnonzero(left[t] < closest)
            left[t, nearer] = self._measured(nearer, closest, candidates[t])
            np.cumsum(left[t] * self._weights, out=potentials[t])
        return left, potentials

    def _contenders(self, lowest: Floats, candidates: Ints) -> Ints:
        both = self._weighted_lengths + self._weight * self._lengths[candidates].max()
        slack = (2 * self._error + len(self._samples) * 2.0**-49) * both + 1e-290 * (
            1 + self._weight
        )
        return np.flatnonzero(~(lowest > lowest.min() + slack))

    def _measured(self, rows: Ints, closest: Floats, candidate: int) -> Floats:
        found, first = np.empty(len(rows)), np.zeros(1, np.int64)
        for part in pieces(self._samples[: len(rows)]):
            some = np.append(candidate, rows[part])
            given = self._samples.take(some, axis=0), self._lengths[some], self._weights[some]
            found[part] = seeding.try_candidates(*given, closest[some], first)[0][0, 1:]
        return found
