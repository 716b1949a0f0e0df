"""Cross-validation's folds. Each function gives every fold's test indices, rising."""

from itertools import accumulate, pairwise
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.random_stream import Seed, Stream, seeded_stream
from lodestar_ref.splits.classes import Labels, as_labels, classes_by_appearance


def k_fold(
    n_samples: int, n_splits: int = 5, *, shuffle: bool = False, random_state: Seed = None
) -> list[Ints]:
    check_options(n_splits, shuffle, random_state)
    check_enough_samples(n_samples, n_splits)
    if not shuffle:
        return cut(np.arange(n_samples), n_splits)
    order = seeded_stream(random_state).permutation(n_samples)
    return [listed(fold) for fold in cut(order, n_splits)]


def stratified_k_fold(
    y: ArrayLike, n_splits: int = 5, *, shuffle: bool = False, random_state: Seed = None
) -> list[Ints]:
    check_options(n_splits, shuffle, random_state)
    classes = classes_by_appearance(as_class_labels(y))
    counts = [len(members) for members in classes]
    check_enough_members(counts, n_splits)
    stream = seeded_stream(random_state) if shuffle else None
    fold_of = np.empty(sum(counts), np.min_scalar_type(n_splits))
    for members, dealt in zip(classes, deal(counts, n_splits), strict=True):
        fold_of[members] = fold_numbers(dealt, stream)
    sizes = np.bincount(fold_of, minlength=n_splits).tolist()
    return pieces(np.argsort(fold_of, kind="stable"), sizes)


def training_rows(n_samples: int, test: Ints) -> Ints:
    """All that are not in the fold, rising."""
    kept = np.ones(n_samples, dtype=bool)
    kept[test] = False
    return kept.nonzero()[0]


def cut(order: Ints, n_splits: int) -> list[Ints]:
    return pieces(order, fold_sizes(len(order), n_splits))


def fold_sizes(n_samples: int, n_splits: int) -> list[int]:
    size, larger = divmod(n_samples, n_splits)
    return [size + (fold < larger) for fold in range(n_splits)]


def pieces(order: Ints, sizes: list[int]) -> list[Ints]:
    return [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def listed(fold: Ints) -> Ints:
    return np.sort(fold)


def deal(counts: list[int], n_splits: int) -> list[list[int]]:
    """By class, how many each fold gets when all are dealt like cards, one class after another."""
    dealt, next_fold = [], 0
    for count in counts:
        sizes = fold_sizes(count, n_splits)
        dealt.append([sizes[(fold - next_fold) % n_splits] for fold in range(n_splits)])
        next_fold = (next_fold + count) % n_splits
    return dealt


def fold_numbers(dealt: list[int], stream: Stream | None) -> Ints:
    """The fold of each member of a class."""
    numbers = np.arange(len(dealt)).repeat(dealt)
    return numbers if stream is None else stream.permutation(numbers)


def as_class_labels(y: ArrayLike) -> Labels:
    given = np.asarray(y)
    labels = as_labels(given[:, 0] if given.shape[1:] == (1,) else given)
    if given.size > len(labels) or (labels.dtype.kind == "f" and (labels % 1).any()):
        raise ValueError("y must hold one class a sample: a whole number or a text")
    return labels


def check_options(n_splits: int, shuffle: bool, random_state: Seed) -> None:
    if not isinstance(n_splits, Integral) or n_splits < 2:
        raise ValueError(f"n_splits must be an integer of at least 2, got {n_splits!r}")
    if not isinstance(shuffle, bool):
        raise TypeError(f"shuffle must be True or False, got {shuffle!r}")
    if random_state is not None and not shuffle:
        raise ValueError("random_state has no effect since shuffle is False")


def check_enough_samples(n_samples: int, n_splits: int) -> None:
    if n_splits > n_samples:
        raise ValueError(f"there are more folds than samples: {n_splits} for n_samples={n_samples}")


def check_enough_members(counts: list[int], n_splits: int) -> None:
    if n_splits > max(counts):
        raise ValueError(
            f"there are more folds than any class has members: {n_splits} for "
            f"n_samples={sum(counts)}"
        )
