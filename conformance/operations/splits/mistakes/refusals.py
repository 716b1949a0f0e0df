"""Input that is accepted or refused wrongly."""

from conformance.operations.splits import FOLDS, SPLIT, STRATIFIED
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.random_stream import Seed
from lodestar_ref.splits.folds import check_enough_members, check_enough_samples, check_options
from lodestar_ref.splits.holdout import check_classes, check_shuffle
from lodestar_ref.splits.sizes import Size, check_counts, check_shares

mistake = Topic("Refusals", "splits", "refusals")
REFUSE = "Refuse it."


@mistake(check_counts, "An empty training set is returned.", REFUSE, SPLIT)
def empty_training_set_accepted(n_samples: int, n_train: int, n_test: int) -> None:
    if n_train:
        check_counts(n_samples, n_train, n_test)


@mistake(
    check_shares,
    "Shares that add up to more than 1 pass if their counts fit.",
    "Check the shares too.",
    SPLIT,
)
def shares_above_one_accepted(train_size: Size, test_size: Size) -> None:
    pass


@mistake(check_shuffle, "`stratify` without shuffling is accepted.", REFUSE, SPLIT)
def unshuffled_stratify_accepted(shuffle: bool, stratify: object) -> None:
    pass


@mistake(
    check_classes,
    "A class of one, or a side smaller than the number of classes, is accepted.",
    REFUSE,
    SPLIT,
)
def too_few_to_stratify_accepted(classes: list[Ints], n_train: int, n_test: int) -> None:
    pass


@mistake(check_options, "A seed on unshuffled folds is ignored.", REFUSE, FOLDS, STRATIFIED)
def seed_without_shuffle_accepted(n_splits: int, shuffle: bool, random_state: Seed) -> None:
    check_options(n_splits, shuffle, None)


@mistake(check_enough_samples, "More folds than samples gives empty folds.", REFUSE, FOLDS)
def empty_folds_accepted(n_samples: int, n_splits: int) -> None:
    pass


@mistake(
    check_enough_members,
    "Folds are refused if any class is too small to be in all of them.",
    "Refuse only if every class is.",
    STRATIFIED,
)
def small_class_refused(counts: list[int], n_splits: int) -> None:
    check_enough_members([min(counts)], n_splits)
