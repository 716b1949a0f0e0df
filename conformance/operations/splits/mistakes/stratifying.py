"""How many of each class go where."""

import numpy as np

from conformance.operations.splits import SPLIT, STRATIFIED
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.splits.classes import Labels, classes_by_appearance, classes_by_label
from lodestar_ref.splits.folds import deal, fold_sizes
from lodestar_ref.splits.holdout import (
    Split,
    both_quotas,
    fair_shares,
    quotas,
    shuffled_split,
    stratified_split,
)

mistake = Topic("Stratifying", "splits", "stratifying")
BY_REMAINDER = "Round each share down, then add one in order of the largest remainder."


@mistake(stratified_split, "`stratify` is ignored.", "Give each class its quota.", SPLIT)
def stratify_ignored(classes: list[Ints], n_train: int, n_test: int, stream: Stream) -> Split:
    return shuffled_split(sum(map(len, classes)), n_train, n_test, stream)


@mistake(
    quotas,
    "Each class's share is rounded on its own, so the total drifts.",
    BY_REMAINDER,
    SPLIT,
    stage="sizes",
)
def quotas_rounded_separately(counts: Ints, draws: int, stream: Stream) -> Ints:
    return np.floor(np.nan_to_num(fair_shares(counts, draws)) + 0.5).astype(np.int64)


@mistake(quotas, "What rounding down leaves goes to the first classes.", BY_REMAINDER, SPLIT)
def quota_remainder_to_first_classes(counts: Ints, draws: int, stream: Stream) -> Ints:
    given: Ints = counts * draws // counts.sum()
    given[: draws - given.sum()] += 1
    return given


@mistake(
    both_quotas,
    "The test quotas are set first.",
    "Set the training quotas, then the test quotas from what is left.",
    SPLIT,
)
def test_quotas_first(counts: Ints, n_train: int, n_test: int, stream: Stream) -> tuple[Ints, Ints]:
    test, train = both_quotas(counts, n_test, n_train, stream)
    return train, test


@mistake(
    fair_shares,
    "A share is count * draws / total, as in scikit-learn before 1.0, so other remainders tie.",
    "Compute count / total * draws in doubles.",
    SPLIT,
    stage="shuffling",
)
def share_multiplied_before_dividing(counts: Ints, draws: int) -> Floats:
    shares: Floats = counts * draws / counts.sum()
    return shares


@mistake(
    classes_by_label,
    "A split takes the classes in order of first appearance.",
    "Sort them by label.",
    SPLIT,
    stage="shuffling",
)
def split_classes_by_appearance(labels: Labels) -> list[Ints]:
    return classes_by_appearance(labels)


@mistake(
    classes_by_label,
    "Numeric labels are sorted as text, as JavaScript's sort does.",
    "Sort numbers by value.",
    SPLIT,
    stage="shuffling",
)
def split_classes_sorted_as_text(labels: Labels) -> list[Ints]:
    return classes_by_label(labels.astype(str))


@mistake(
    classes_by_appearance,
    "Folds take the classes in sorted order.",
    "Take them in order of first appearance.",
    STRATIFIED,
)
def fold_classes_sorted(labels: Labels) -> list[Ints]:
    return classes_by_label(labels)


@mistake(
    deal,
    "Every class's remainder goes to the first folds, as in scikit-learn before 0.22.",
    "Start each class at the fold after the one where the last class ended.",
    STRATIFIED,
    stage="sizes",
)
def dealing_restarts_for_each_class(counts: list[int], n_splits: int) -> list[list[int]]:
    return [fold_sizes(count, n_splits) for count in counts]
