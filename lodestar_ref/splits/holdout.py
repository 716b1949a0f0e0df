"""One split into a training set and a test set."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.random_stream import Seed, Stream, seeded_stream
from lodestar_ref.splits.classes import as_labels, classes_by_label
from lodestar_ref.splits.rows import count_rows, take_rows
from lodestar_ref.splits.sizes import Size, split_sizes


class Split(NamedTuple):
    train: Ints
    test: Ints


def train_test_split(
    *arrays: Any,
    test_size: Size = None,
    train_size: Size = None,
    random_state: Seed = None,
    shuffle: bool = True,
    stratify: ArrayLike | None = None,
) -> list[Any]:
    """The training rows and then the test rows of each array, which keeps its type."""
    split = split_indices(
        count_rows(*arrays),
        test_size=test_size,
        train_size=train_size,
        random_state=random_state,
        shuffle=shuffle,
        stratify=stratify,
    )
    return [take_rows(array, side) for array in arrays for side in split]


def split_indices(
    n_samples: int,
    *,
    test_size: Size = None,
    train_size: Size = None,
    random_state: Seed = None,
    shuffle: bool = True,
    stratify: ArrayLike | None = None,
) -> Split:
    n_train, n_test = split_sizes(n_samples, train_size, test_size)
    check_shuffle(shuffle, stratify)
    stream = seeded_stream(random_state)
    if not shuffle:
        return split_in_order(n_samples, n_train, n_test)
    if stratify is None:
        return shuffled_split(n_samples, n_train, n_test, stream)
    labels = as_labels(stratify)
    if len(labels) != n_samples:
        raise ValueError(f"stratify has another length than the samples: {len(labels)} labels")
    classes = classes_by_label(labels)
    check_classes(classes, n_train, n_test)
    return stratified_split(classes, n_train, n_test, stream)


def split_in_order(n_samples: int, n_train: int, n_test: int) -> Split:
    order = np.arange(n_samples)
    return Split(train=order[:n_train], test=order[n_train : n_train + n_test])


def shuffled_split(n_samples: int, n_train: int, n_test: int, stream: Stream) -> Split:
    order = stream.permutation(n_samples)
    return Split(train=order[n_test : n_test + n_train], test=order[:n_test])


def stratified_split(classes: list[Ints], n_train: int, n_test: int, stream: Stream) -> Split:
    counts = np.array([len(members) for members in classes])
    trains, tests = [], []
    for members, train, test in zip(
        classes, *both_quotas(counts, n_train, n_test, stream), strict=True
    ):
        order = stream.permutation(members)
        trains.append(order[:train])
        tests.append(order[train : train + test])
    return Split(train=mixed(trains, stream), test=mixed(tests, stream))


def both_quotas(counts: Ints, n_train: int, n_test: int, stream: Stream) -> tuple[Ints, Ints]:
    train = quotas(counts, n_train, stream)
    return train, quotas(counts - train, n_test, stream)


def quotas(counts: Ints, draws: int, stream: Stream) -> Ints:
    """How many of `draws` each class gets: its share rounded down, then one more by remainder."""
    shares = fair_shares(counts, draws)
    given = np.floor(shares).astype(np.int64)
    remainders, missing = shares - given, draws - int(given.sum())
    while missing > 0:
        tied = np.flatnonzero(remainders == remainders.max())
        chosen = order_among_tied(tied, stream)[:missing]
        given[chosen] += 1
        remainders[tied], missing = -1, missing - len(chosen)
    return given


def fair_shares(counts: Ints, draws: int) -> Floats:
    shares: Floats = counts / counts.sum() * draws
    return shares


def order_among_tied(tied: Ints, stream: Stream) -> Ints:
    """Shuffled even when all of them will be chosen, which moves the stream on."""
    return stream.permutation(tied)


def mixed(parts: list[Ints], stream: Stream) -> Ints:
    return stream.permutation(np.concatenate(parts))


def check_shuffle(shuffle: bool, stratify: ArrayLike | None) -> None:
    if not isinstance(shuffle, bool | np.bool_):
        raise ValueError(f"shuffle must be True or False, got {shuffle!r}")
    if stratify is not None and not shuffle:
        raise ValueError("a stratified split must be shuffled")


def check_classes(classes: list[Ints], n_train: int, n_test: int) -> None:
    if min(map(len, classes)) < 2:
        raise ValueError("a class has only one member, which is too few to stratify")
    for side, size in (("training", n_train), ("test", n_test)):
        if size < len(classes):
            raise ValueError(
                f"the {side} set is smaller than the number of classes: {size} for {len(classes)}"
            )
