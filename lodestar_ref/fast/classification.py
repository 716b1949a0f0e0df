"""Classification metrics on many samples: counting in bins, and sorting packed words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lodestar_ref.classification import confusion, counts, curves
from lodestar_ref.classification.curves import Points, Ranking, Scores
from lodestar_ref.classification.inputs import MANY, Label, Predictions, Target
from lodestar_ref.classification.labels import positions as plain_positions
from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.variants import plain_only

PIECE = 2**15
"""So many samples at a time stay in the cache."""
MOST_CELLS = 2**14


def distinct(target: Target) -> set[Label]:
    span = _span(target)
    if span is None:
        return set(np.unique(target).tolist())
    if len(span) <= 2:
        return set(span)
    return {span[i] for i in np.flatnonzero(np.bincount(_offsets(target, span))).tolist()}


def positions(target: Target, labels: Sequence[Label]) -> Ints:
    values, codes = _coded(target)
    with plain_only():
        return plain_positions(values, labels).take(codes)


def cross_counts(samples: Predictions, *options: Any) -> Any:
    return _on_distinct_pairs(confusion.cross_counts, samples, options)


def counts_for(samples: Predictions, *options: Any) -> Any:
    return _on_distinct_pairs(counts.counts_for, samples, options)


def _on_distinct_pairs(step: Any, samples: Predictions, options: tuple[Any, ...]) -> Any:
    """Each pair of a true and a predicted label once, weighed by how often it occurs."""
    true, predicted, weights = samples
    if weights is not None or true.ndim == 2:
        return NotImplemented
    (true_values, rows), (predicted_values, columns) = _coded(true), _coded(predicted)
    width = len(predicted_values)
    if len(true_values) * width > MOST_CELLS:
        return NotImplemented
    bins = np.zeros(len(true_values) * width, np.int64)
    for start in range(0, len(true), PIECE):
        cells = rows[start : start + PIECE] * width + columns[start : start + PIECE]
        bins += np.bincount(cells, minlength=len(bins))
    used = np.flatnonzero(bins)
    pairs = Predictions(true_values[used // width], predicted_values[used % width], bins[used])
    with plain_only():
        return step(pairs, *options)


def _coded(target: Target) -> tuple[Target, Ints]:
    """Sorted values, of which some may not occur, and where each sample's label is among them."""
    if span := _span(target):
        return np.array(span), _offsets(target, span)
    values = np.unique(target[:: len(target) // MANY + 1])  # Most often these are all there are.
    codes = values.searchsorted(target)
    missed = values.take(codes, mode="clip") != target
    if missed.any():
        values = np.union1d(values, target[missed])
        codes = values.searchsorted(target)
    return values, codes


def _span(target: Target) -> range | None:
    """From the least label to the greatest, if they are integers that lie close together."""
    if not np.can_cast(target.dtype, np.int64):
        return None
    low, high = int(target.min()), int(target.max())
    return range(low, high + 1) if high - low < max(MANY, len(target) // 16) else None


def _offsets(target: Target, span: range) -> Ints:
    wide = target.astype(np.int64, copy=False)
    return wide - span.start if span.start else wide


def points_of(ranking: Ranking) -> Any:
    """Without weights, the order within a tie changes nothing, so only values need sorting."""
    positive, scores, weights = ranking
    if weights is not None:
        return _weighted_points(curves.without_weightless(ranking))
    if scores.dtype != np.float64:
        return NotImplemented
    # A word holds a score's size, and then its class in place of the sign that was shifted out.
    words = scores.view(np.uint64) << 1
    words |= positive
    below = scores < 0
    n_above = len(scores) - np.count_nonzero(below)
    if n_above < len(scores):
        words = np.concatenate([words.compress(~below), words.compress(below)])
    _sort_falling(words[:n_above])
    words[n_above:].sort()
    positives = (words & 1).view(np.int64)
    positives.cumsum(out=positives)
    words >>= 1
    falling = words.view(np.float64)
    falling[n_above:] *= -1
    ends = curves.ends_of_ties(falling)
    if len(ends) < len(falling):
        positives, falling = positives[ends], falling[ends]
    ends += 1
    return Points(
        np.subtract(ends, positives, dtype=np.float64), positives.astype(np.float64), falling
    )


def _weighted_points(ranking: Any) -> Points:
    """As the parts of a complex number, both classes are summed in one pass."""
    order = curves.falling_order(ranking.scores)
    positive, falling, weights = (column.take(order) for column in ranking)
    totals = np.empty(len(order), np.complex128)
    np.multiply(~positive, weights, out=totals.real, dtype=np.float64)
    np.multiply(positive, weights, out=totals.imag, dtype=np.float64)
    totals.cumsum(out=totals)
    ends = curves.ends_of_ties(falling)
    if len(ends) < len(falling):
        totals, falling = totals[ends], falling[ends]
    return Points(totals.real, totals.imag, falling)


def _sort_falling(words: Any) -> None:
    np.invert(words, out=words)
    words.sort()
    np.invert(words, out=words)


def falling_order(scores: Scores) -> Any:
    """Sorts by each score's leading bits and its index, and then settles those that share them."""
    if scores.dtype != np.float64:
        return NotImplemented
    words = (0.0 - scores).view(np.int64)
    words ^= (words >> 63) & (2**63 - 1)  # Negative doubles count backwards.
    index_mask = (1 << len(scores).bit_length()) - 1
    words &= ~index_mask
    words |= np.arange(len(scores))
    words.sort()
    alike = (words[:-1] ^ words[1:]).view(np.uint64) <= index_mask
    unsettled = np.flatnonzero(np.append(alike, False) | np.append(False, alike))
    words &= index_mask
    samples = words[unsettled]
    words[unsettled] = samples[np.argsort(-scores[samples], kind="stable")]
    return words
