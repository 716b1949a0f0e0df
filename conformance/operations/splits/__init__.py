"""Splitting samples for training and testing, once or in folds."""

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Operation

SPLIT, FOLDS, STRATIFIED = "train_test_split", "k_fold", "stratified_k_fold"

Labels = list[int | str]


class SplitRequest(msgspec.Struct):
    """Split the samples once. A size below 1 is a share, and a whole one is a count."""

    n_samples: int
    shuffle: bool = True
    test_size: int | float | UnsetType = UNSET
    train_size: int | float | UnsetType = UNSET
    random_state: int | UnsetType = UNSET
    stratify: Labels | UnsetType = UNSET


class SplitAnswer(msgspec.Struct):
    """The indices of each side, in the order in which their rows are returned."""

    train: list[int]
    test: list[int]


class FoldsRequest(msgspec.Struct):
    """Divide the samples into folds."""

    n_samples: int
    n_splits: int = 5
    shuffle: bool = False
    random_state: int | UnsetType = UNSET


class StratifiedFoldsRequest(msgspec.Struct):
    """Divide the samples into folds that keep the proportions of the classes in `y`."""

    y: Labels
    n_splits: int = 5
    shuffle: bool = False
    random_state: int | UnsetType = UNSET


class FoldsAnswer(msgspec.Struct):
    """The test indices of each fold."""

    tests: list[list[int]]


FAMILY = Family(
    __name__,
    title="Splits",
    spec="spec-splits.md",
    suites=(
        Suite("splits", "Train and test splits and folds, plain and stratified, from a seed."),
    ),
    stages=(
        Stage("sizes", "how many samples each side or fold gets", "spec-splits.md#sizes"),
        Stage("stratifying", "how many of each class it gets", "spec-splits.md#stratifying"),
        Stage("order", "which samples it gets without shuffling", "spec-splits.md#order"),
        Stage("shuffling", "the seed, the generator and its draws", "spec-splits.md#shuffling"),
        Stage(
            "refusals", "input refused or accepted wrongly, and crashes", "spec-splits.md#refusals"
        ),
    ),
    operations=(
        Operation(SPLIT, SplitRequest, SplitAnswer),
        Operation(FOLDS, FoldsRequest, FoldsAnswer),
        Operation(STRATIFIED, StratifiedFoldsRequest, FoldsAnswer),
    ),
)
