"""The loops of K-means, for compiling. Each keeps the order of its plain step's sums."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.norms import squared_gap
from lodestar_ref.fast.compiler import inlining
from lodestar_ref.k_means.distances import sum_in_fours
from lodestar_ref.k_means.seeding import CANCELLATION

Singles = NDArray[np.float32]

LANES = 256
"""Samples in a block. It is stored by feature, so that one instruction serves several samples."""


def fill_blocks(samples: Floats, origin: Floats, scale: float, blocks: NDArray[Any]) -> None:
    for b in range(len(blocks)):
        rows = samples[b * LANES : (b + 1) * LANES]
        for f in range(samples.shape[1]):
            for i in range(len(rows)):
                blocks[b, f, i] = (rows[i, f] - origin[f]) * scale


def block_lengths(blocks: Singles) -> Singles:
    lengths = np.zeros((len(blocks), LANES), np.float32)
    for b in range(len(blocks)):
        for f in range(blocks.shape[1]):
            for i in range(LANES):
                lengths[b, i] += blocks[b, f, i] * blocks[b, f, i]
    return lengths


def dot_products(x: NDArray[Any], b: int, y: NDArray[Any], j: int, out: NDArray[Any]) -> None:
    """Of block `b` of `x` with row `j` of `y`, in order, with several features to a pass."""
    done = 2 - y.shape[1] % 2
    p, q = y[j, 0], y[j, done - 1]
    if done == 1:
        for i in range(LANES):
            out[i] = x[b, 0, i] * p
    else:
        for i in range(LANES):
            out[i] = x[b, 0, i] * p + x[b, 1, i] * q
    if (y.shape[1] - done) % 4:
        p, q = y[j, done], y[j, done + 1]
        for i in range(LANES):
            out[i] = out[i] + x[b, done, i] * p + x[b, done + 1, i] * q
        done += 2
    for f in range(done, y.shape[1], 4):
        p, q, r, s = y[j, f], y[j, f + 1], y[j, f + 2], y[j, f + 3]
        for i in range(LANES):
            half = out[i] + x[b, f, i] * p + x[b, f + 1, i] * q
            out[i] = half + x[b, f + 2, i] * r + x[b, f + 3, i] * s


def clear_winners(
    blocks: Singles, lengths: Singles, factors: Singles, starts: Singles, margin: Singles, out: Ints
) -> None:
    """The centre whose cost is lowest by more than margin[0] + margin[1] * length, or NONE."""
    dots, best = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    second, winner = np.empty(LANES, np.float32), np.empty(LANES, np.int32)
    floor, slope = margin[0], margin[1]
    for b in range(len(blocks)):
        for i in range(LANES):
            best[i], second[i], winner[i] = np.inf, np.inf, 0
        for j in range(len(factors)):
            dot_products(blocks, b, factors, j, dots)
            start, number = starts[j], np.int32(j)
            for i in range(LANES):
                cost, lowest, next_lowest = dots[i] + start, best[i], second[i]
                higher = cost if cost > lowest else lowest
                second[i] = higher if higher < next_lowest else next_lowest
                best[i] = cost if cost < lowest else lowest
                # The numbers only rise, and a maximum is quicker than a conditional store.
                winner[i] = max(winner[i], number if cost < lowest else np.int32(0))
        for i in range(LANES):
            out[b, i] = winner[i] if second[i] - best[i] > floor + slope * lengths[b, i] else NONE


def add_samples(
    sums: Floats, masses: Floats, samples: Floats, weights: Floats, labels: Ints
) -> None:
    features = samples.shape[1]
    for i in range(len(samples)):
        j, weight = np.uint64(labels[i]), weights[i]
        masses[j] += weight
        if features <= 4:  # Setting up a vector loop would cost more than it saves.
            for f in range(4):
                if f < features:
                    sums[j, f] += samples[i, f] * weight
        else:
            for f in range(features):
                sums[j, f] += samples[i, f] * weight


def squared_lengths(samples: Floats) -> Floats:
    origin, lengths = np.zeros((1, samples.shape[1])), np.empty(len(samples))
    for i in range(len(samples)):
        lengths[i] = squared_gap(samples, i, origin, 0)
    return lengths


def nearest_centres(samples: Floats, centres: Floats) -> Ints:
    lengths, labels = squared_lengths(centres), np.empty(len(samples), np.int64)
    costs = np.empty(len(centres))
    for i in range(len(samples)):
        for j in range(len(centres)):
            product = 0.0
            for f in range(samples.shape[1]):
                product += samples[i, f] * centres[j, f]
            costs[j] = lengths[j] - 2 * product
        labels[i] = costs.argmin()
    return labels


def squared_distance(x: Floats, i: int, y: Floats, j: int, squares: Floats) -> Any:
    for f in range(len(squares)):
        squares[f] = (x[i, f] - y[j, f]) * (x[i, f] - y[j, f])
    return sum_in_fours(squares)


def inertia_of(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> float:
    total, squares = 0.0, np.empty(samples.shape[1])
    for i in range(len(samples)):
        total += squared_distance(samples, i, centres, labels[i], squares) * weights[i]
    return total


def distances_left(
    blocks: Floats,
    samples: Floats,
    lengths: Floats,
    closest: Floats,
    candidates: Ints,
    left: Floats,
    first: int,
) -> None:
    """For the samples in `blocks`, which start at block number `first`."""
    dots, squares = np.empty(LANES), np.empty(samples.shape[1])
    for b in range(len(blocks)):
        start = (first + b) * LANES
        own, near = lengths[start : start + LANES], closest[start : start + LANES]
        for t in range(len(candidates)):
            dot_products(blocks, b, samples, candidates[t], dots)
            length, cancelled = lengths[candidates[t]], 0
            for i in range(len(own)):
                dots[i] = own[i] + length - 2 * dots[i]
                cancelled += dots[i] < CANCELLATION * (own[i] + length)
            for i in range(len(own) if cancelled else 0):
                if dots[i] < CANCELLATION * (own[i] + length):
                    dots[i] = squared_distance(samples, start + i, samples, candidates[t], squares)
            for i in range(len(own)):
                left[t, np.uint64(start + i)] = near[i] if near[i] < dots[i] else dots[i]


def running_totals(left: Floats, weights: Floats, totals: Floats) -> None:
    """Two rows at a time, since each addition waits for the one before."""
    for t in range(0, len(left), 2):
        u, first, second = min(t + 1, len(left) - 1), 0.0, 0.0
        for i in range(len(weights)):
            first += left[t, i] * weights[i]
            second += left[u, i] * weights[i]
            totals[t, i], totals[u, i] = first, second


inlining("early", dot_products)
