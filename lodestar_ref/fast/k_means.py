"""K-means on many samples.

Single precision finds each sample's centre where one is clearly nearest, and the plain rule is asked
about the rest. Threads share out only work that is done sample by sample, so no bit depends on them.
"""

from collections.abc import Callable
from inspect import unwrap
from typing import Any

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.variants import plain_only
from lodestar_ref.fast import k_means_arrays as arrays
from lodestar_ref.fast import k_means_kernels as kernels
from lodestar_ref.fast import k_means_small as small
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.k_means_kernels import LANES
from lodestar_ref.fast.threads import in_threads
from lodestar_ref.k_means import assignment, clustering, distances

PLAIN_SECONDS = 1.5e-9
"""For one product. The rest of the work on a sample and a centre is worth four."""
USUAL_ROUNDS = 20
USUAL_TRIALS = 30
"""In all, for eight centres."""
PLAIN_PAIRS = 2**16
"""The plain rule is given so many pairs of a sample and a centre at a time, which bounds memory."""
TASK_PRODUCTS = 2**23
"""Less work is not worth a thread."""


class Screen:
    """Gives the labels of `assign`, for one set of samples and any centres."""

    def __init__(self, samples: Floats, assign: clustering.Assign) -> None:
        self._assign = assign
        self._layout: Any = None
        spread = samples[:: len(samples) // 64 + 1]
        self._origin = spread.mean(axis=0)
        self._reach = float(abs(spread - self._origin).max())

    def __call__(self, samples: Floats, centres: Floats, before: Ints | None) -> Ints:
        # On other scales the plain rule's own squares overflow or vanish.
        if 1e-100 < self._reach < 1e100:
            labels = self._clear_winners(samples, centres)
        else:
            labels = np.full(len(samples), NONE)
        doubtful, step = np.flatnonzero(labels == NONE), PLAIN_PAIRS // len(centres) + 1
        with plain_only():
            for rows in (doubtful[start : start + step] for start in range(0, len(doubtful), step)):
                earlier = None if before is None else before[rows]
                labels[rows] = self._assign(samples[rows], centres, earlier)
        return labels

    def _clear_winners(self, samples: Floats, centres: Floats) -> Ints:
        if self._layout is None:
            self._layout = self._laid_out(samples, len(centres))
        kernel, blocks, lengths = self._layout
        with np.errstate(over="ignore"):
            moved = (centres - self._origin) / self._reach
            starts, offset = (moved * moved).sum(axis=1), ((self._origin / self._reach) ** 2).sum()
            # A cost rounds d + 4 times at most, each by 2^-24 of 2 (|x|² + |c|²), and two are
            # compared. The plain rule rounds as often in doubles, but about the true origin.
            slope = 5 * (samples.shape[1] + 4) * 2.0**-24
            margin = np.array([slope * (starts.max() + offset * 2.0**-26) + 1e-30, slope])
            factors, costs, margins = (v.astype(np.float32) for v in (-2 * moved, starts, margin))
        labels = np.empty(lengths.shape, np.int64)
        if starts.max() < 1e30:
            _in_parts(
                lambda part: kernel(
                    blocks[part], lengths[part], factors, costs, margins, labels[part]
                ),
                len(blocks),
                lengths.shape[1] * centres.size,
            )
        else:
            labels.fill(NONE)
        return labels.ravel()[: len(samples)]

    def _laid_out(self, samples: Floats, k: int) -> tuple[Any, ...]:
        placing = samples, self._origin, 1 / self._reach
        if not _is_compiled(samples, k):
            return arrays.clear_winners, *arrays.in_blocks(*placing, k)
        blocks = _in_blocks(*placing, np.float32)
        return compiled(kernels.clear_winners), blocks, compiled(kernels.block_lengths)(blocks)


class Trials:
    """Stands for `try_candidates`. Each call overwrites the last one's results."""

    def __init__(self, samples: Floats, weights: Floats) -> None:
        self._samples, self._weights, self._lengths = (
            samples,
            weights,
            distances.squared_lengths(samples),
        )
        self._blocks = _in_blocks(samples, np.zeros(samples.shape[1]), 1.0, np.float64)
        self._results = np.empty((2, 0, len(samples)))

    def __call__(self, closest: Floats, candidates: Ints) -> tuple[Floats, Floats]:
        if self._results.shape[1] != len(candidates):
            self._results = np.empty((2, len(candidates), len(self._samples)))
        (left, totals), blocks = self._results, self._blocks
        given = self._samples, self._lengths, closest.copy(), candidates
        _in_parts(
            lambda part: compiled(kernels.distances_left)(blocks[part], *given, left, part.start),
            len(blocks),
            2 * blocks[0].size * len(candidates),
        )
        compiled(kernels.running_totals)(left, self._weights, totals)
        return left, totals


def single_run(
    samples: Floats, weights: Floats, centres: Floats, assign: clustering.Assign, *limits: Any
) -> Any:
    if not distances.is_large(samples):
        return small.single_run(samples, weights, centres, assign, *limits)
    _is_compiled(samples, USUAL_ROUNDS * len(centres))  # The job to weigh is a run, not a round.
    screen = Screen(samples, assign)
    return unwrap(clustering.single_run)(samples, weights, centres, screen, *limits)


def nearest_centres(samples: Floats, centres: Floats) -> Ints:
    return Screen(samples, assignment.lloyd_labels)(samples, centres, None)


def trials_on(samples: Floats, weights: Floats) -> Any:
    if not distances.is_large(samples):
        repays = worth_compiling(kernels.distances_left, small.USUAL_ROUNDS * small.ROUND_SECONDS)
        is_ready = repays and samples.flags.carray and weights.flags.carray
        return Trials(samples, weights) if is_ready else NotImplemented
    if _is_compiled(samples, USUAL_TRIALS):
        return Trials(samples, weights)
    lengths = distances.squared_lengths(samples)
    may_overflow = not max(lengths.max(), weights.max()) < 1e100
    return NotImplemented if may_overflow else arrays.Trials(samples, lengths, weights)


def centre_distances(samples: Floats, centres: Floats) -> Floats:
    """Stored by feature, a piece gives NumPy long inner loops."""
    plain, found = unwrap(distances.centre_distances), np.empty((len(centres), len(samples)))
    for part in arrays.pieces(samples):
        found[:, part] = plain(np.asfortranarray(samples[part]), centres).T
    return found.T


def squared_lengths(rows: Floats) -> Any:
    return _loop("squared_lengths", rows)(rows)


def add_samples(sums: Floats, masses: Floats, samples: Floats, *rest: Any) -> Any:
    return _loop("add_samples", samples)(sums, masses, samples, *rest)


def inertia_of(samples: Floats, *rest: Any) -> Any:
    return _loop("inertia_of", samples)(samples, *rest)


def _is_compiled(samples: Floats, centres: int = 1) -> bool:
    """One decision serves all the kernels, since a fit needs them all."""
    products = len(samples) * (samples.shape[1] + 4) * centres
    return worth_compiling(kernels.clear_winners, PLAIN_SECONDS * products)


def _loop(name: str, samples: Floats) -> Any:
    return compiled(getattr(kernels, name)) if _is_compiled(samples) else getattr(arrays, name)


def _in_blocks(samples: Floats, origin: Floats, scale: float, kind: type) -> Any:
    blocks: Any = np.zeros((-(-len(samples) // LANES), samples.shape[1], LANES), kind)

    def fill(part: slice) -> None:
        rows = samples[part.start * LANES : part.stop * LANES]
        compiled(kernels.fill_blocks)(rows, origin, scale, blocks[part])

    _in_parts(fill, len(blocks), 8 * blocks[0].size)
    return blocks


def _in_parts(work: Callable[[slice], None], count: int, products_each: int) -> None:
    tasks = count * products_each // TASK_PRODUCTS
    if tasks < 2:
        work(slice(0, count))
    else:
        size = -(-count // min(tasks + tasks % 2, 64))
        in_threads(work, [slice(at, min(at + size, count)) for at in range(0, count, size)])
