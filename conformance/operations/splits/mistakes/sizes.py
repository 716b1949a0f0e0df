"""How many samples go where, and which of them when nothing is shuffled."""

from fractions import Fraction
from math import ceil, floor

import numpy as np

from conformance.operations.splits import FOLDS, SPLIT
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Ints
from lodestar_ref.splits.folds import cut, fold_sizes, pieces
from lodestar_ref.splits.holdout import Split, split_in_order
from lodestar_ref.splits.sizes import Size, count_to_test, count_to_train, is_count, split_sizes

mistake = Topic("Sizes and order", "splits", "sizes")
ROUND_UP = "Round share * n up."
FIRST_FOLDS = "Give one more to each of the first n mod k folds."


@mistake(count_to_test, "The test count is rounded to nearest.", ROUND_UP, SPLIT)
def test_count_rounded(n_samples: int, size: float) -> int:
    return int(size) if is_count(size) else floor(size * n_samples + 0.5)


@mistake(count_to_test, "The test count is rounded down.", ROUND_UP, SPLIT)
def test_count_truncated(n_samples: int, size: float) -> int:
    return count_to_train(n_samples, size)


@mistake(count_to_train, "The training count is rounded up.", "Round share * n down.", SPLIT)
def train_count_rounded_up(n_samples: int, size: float) -> int:
    return count_to_test(n_samples, size)


@mistake(
    count_to_test,
    "The share is taken as an exact decimal, or the product is rounded before its ceiling.",
    "Multiply in doubles, where 0.28 * 25 is just above 7.",
    SPLIT,
)
def test_share_as_decimal(n_samples: int, size: float) -> int:
    return ceil(Fraction(str(size)) * n_samples) if not is_count(size) else int(size)


@mistake(split_sizes, "The default test share is 0.2.", "Use 0.25.", SPLIT)
def default_test_share_of_a_fifth(n: int, train_size: Size, test_size: Size) -> tuple[int, int]:
    return split_sizes(n, train_size, 0.2 if train_size is test_size is None else test_size)


@mistake(
    split_sizes,
    "With both sizes given, training gets all that is not tested.",
    "Take train_size samples, and leave the rest out.",
    SPLIT,
)
def train_size_yields_to_test_size(n: int, train_size: Size, test_size: Size) -> tuple[int, int]:
    _, n_test = split_sizes(n, train_size, test_size)
    return n - n_test, n_test


@mistake(cut, "The last fold gets all of the remainder.", FIRST_FOLDS, FOLDS)
def remainder_to_the_last_fold(order: Ints, n_splits: int) -> list[Ints]:
    size, remainder = divmod(len(order), n_splits)
    return pieces(order, [size] * (n_splits - 1) + [size + remainder])


@mistake(cut, "Every fold has n / k samples, and the rest are never tested.", FIRST_FOLDS, FOLDS)
def fold_remainder_dropped(order: Ints, n_splits: int) -> list[Ints]:
    return pieces(order, [len(order) // n_splits] * n_splits)


@mistake(cut, "Fold i starts at i * n / k, which spreads the larger folds.", FIRST_FOLDS, FOLDS)
def fold_bounds_by_proportion(order: Ints, n_splits: int) -> list[Ints]:
    return np.split(order, [i * len(order) // n_splits for i in range(1, n_splits)])


@mistake(cut, "The last folds get one more.", FIRST_FOLDS, FOLDS)
def larger_folds_last(order: Ints, n_splits: int) -> list[Ints]:
    return pieces(order, fold_sizes(len(order), n_splits)[::-1])


@mistake(cut, "Sample i goes to fold i mod k.", "Cut consecutive runs.", FOLDS, stage="order")
def folds_interleaved(order: Ints, n_splits: int) -> list[Ints]:
    return [np.sort(order[fold::n_splits]) for fold in range(n_splits)]


@mistake(
    split_in_order,
    "Without shuffling, the test set is taken from the front.",
    "Put the training set first.",
    SPLIT,
    stage="order",
)
def unshuffled_test_set_first(n_samples: int, n_train: int, n_test: int) -> Split:
    return Split(train=np.arange(n_test, n_test + n_train), test=np.arange(n_test))


@mistake(
    split_in_order,
    "Without shuffling, the test set is the last samples, even if some are left out.",
    "Start it where the training set ends.",
    SPLIT,
    stage="order",
)
def unshuffled_test_set_at_the_end(n_samples: int, n_train: int, n_test: int) -> Split:
    return Split(train=np.arange(n_train), test=np.arange(n_samples - n_test, n_samples))
