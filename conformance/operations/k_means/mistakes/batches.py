"""Mistakes that only mini-batches allow."""

from typing import Any

import numpy as np

from conformance.operations.k_means import MINI, MINI_SUITE
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.k_means.mini_batch import (
    Model,
    batch_weights,
    learn,
    may_stop,
    passes,
    rare_centres,
    reassignment_is_due,
    restarted_counts,
    smoothing,
    step_limit,
    validation_rows,
)

mistake = Topic("Mini-batches", MINI_SUITE, "batches")


@mistake(
    validation_rows,
    "No validation set is drawn, so every later draw differs.",
    "Draw it first, even for one start or given centres.",
    MINI,
    stage="seeding",
)
def no_validation_draw(n: int, subset: int, stream: Stream) -> Ints:
    return np.arange(n)


@mistake(
    batch_weights,
    "Rows that were drawn by weight are weighted again.",
    "Count each row of a batch once.",
    MINI,
)
def batch_weighted_twice(weights: Floats, rows: Ints) -> Floats:
    return weights[rows]


@mistake(
    learn,
    "A centre moves to the mean of this batch's rows alone.",
    "Keep each centre's count from batch to batch.",
    MINI,
    stage="update",
)
def counts_reset_each_batch(model: Model, *batch: Any) -> float:
    model.counts = np.zeros(len(model.counts))
    return learn(model, *batch)


@mistake(rare_centres, "Rare centres are never moved.", "Honour reassignment_ratio.", MINI)
def rare_centres_stay(counts: Floats, ratio: float, size: int) -> Ints:
    return np.arange(0)


@mistake(
    reassignment_is_due,
    "Rare centres are sought after every batch.",
    "Seek them when a count is 0, or after 10 k rows.",
    MINI,
)
def reassignment_every_batch(model: Model, size: int) -> bool:
    return True


@mistake(
    restarted_counts,
    "A moved centre keeps its own count.",
    "Give it the lowest count of the centres that stay.",
    MINI,
)
def moved_centre_keeps_count(counts: Floats, rare: Ints) -> Floats:
    return counts


@mistake(
    step_limit,
    "max_iter counts batches.",
    "Allow max_iter * n / batch_size of them, rounded down.",
    MINI,
    stage="stopping",
)
def max_iter_counts_batches(max_iter: int, n: int, size: int) -> int:
    return max_iter


@mistake(may_stop, "The first batch enters the moving average.", "Skip it.", MINI, stage="stopping")
def first_batch_averaged(step: int) -> bool:
    return True


@mistake(
    smoothing,
    "Improvement is judged on each batch's own inertia.",
    "Judge it on the moving average.",
    MINI,
    stage="stopping",
)
def batch_inertia_not_smoothed(size: int, n: int) -> float:
    return 1.0


@mistake(passes, "n_iter is rounded down.", "Round it up.", MINI, stage="stopping")
def passes_rounded_down(steps: int, size: int, n: int) -> int:
    return steps * size // n
