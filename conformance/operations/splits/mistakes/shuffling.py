"""The seed, the generator, and what is drawn from it."""

from random import Random

import numpy as np

from conformance.operations.splits import FOLDS, SPLIT, STRATIFIED
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.common.twister import (
    WORDS,
    Twister,
    integer_up_to,
    next_word,
    seeded_state,
    shuffled_order,
    uniform_double,
)
from lodestar_ref.splits.folds import fold_numbers, listed
from lodestar_ref.splits.holdout import Split, mixed, order_among_tied, shuffled_split

mistake = Topic("Shuffling", "splits", "shuffling")
MASK = "Mask a word to the bound's bits, and draw again while it is too large."
FROM_THE_BACK = "For i from n - 1 down to 1, swap item i with one drawn from 0 to i."


@mistake(shuffled_order, "Nothing is shuffled.", "Shuffle when `shuffle` is true.")
def shuffle_ignored(stream: Twister, n: int) -> list[int]:
    return list(range(n))


@mistake(seeded_state, "The seed is always 42.", "Seed the generator with `random_state`.")
def split_seed_fixed(seed: int) -> list[int]:
    return seeded_state(42)


@mistake(
    seeded_state,
    "The generator is seeded from an array, as Python's `random` does.",
    "Use MT19937's seeding from one word.",
)
def twister_seeded_from_an_array(seed: int) -> list[int]:
    return list(Random(seed).getstate()[1][:WORDS])


@mistake(seeded_state, "The seed loses its 32nd bit.", "Keep it in an unsigned or wider integer.")
def seed_cut_to_31_bits(seed: int) -> list[int]:
    return seeded_state(seed % 2**31)


@mistake(integer_up_to, "A bounded integer is a word's remainder.", MASK)
def bounded_integer_by_remainder(stream: Twister, most: int) -> int:
    return next_word(stream) % (most + 1)


@mistake(integer_up_to, "A bounded integer is a uniform double, scaled.", MASK)
def bounded_integer_from_a_double(stream: Twister, most: int) -> int:
    return int(uniform_double(stream) * (most + 1))


@mistake(shuffled_order, "The shuffle works from the front.", FROM_THE_BACK)
def shuffle_from_the_front(stream: Twister, n: int) -> list[int]:
    order = list(range(n))
    for i in range(n - 1):
        j = i + integer_up_to(stream, n - 1 - i)
        order[i], order[j] = order[j], order[i]
    return order


@mistake(shuffled_order, "The shuffle draws from 0 to i - 1, so no item stays.", FROM_THE_BACK)
def shuffle_bound_excluded(stream: Twister, n: int) -> list[int]:
    order = list(range(n))
    for i in range(n - 1, 0, -1):
        j = integer_up_to(stream, i - 1)
        order[i], order[j] = order[j], order[i]
    return order


@mistake(
    shuffled_split,
    "The training set is the front of the permutation.",
    "Take the test set from the front.",
    SPLIT,
)
def shuffled_training_set_first(n: int, n_train: int, n_test: int, stream: Stream) -> Split:
    return Split(*reversed(shuffled_split(n, n_test, n_train, stream)))


@mistake(shuffled_split, "Each side is sorted.", "Leave them in the permutation's order.", SPLIT)
def split_sides_sorted(n: int, n_train: int, n_test: int, stream: Stream) -> Split:
    return Split(*map(np.sort, shuffled_split(n, n_train, n_test, stream)))


@mistake(
    order_among_tied,
    "Among equal remainders, the first classes are rounded up.",
    "Shuffle each group of equal remainders that is reached.",
    SPLIT,
)
def tied_remainders_in_order(tied: Ints, stream: Stream) -> Ints:
    return tied


@mistake(
    mixed,
    "The sides of a stratified split stay grouped by class.",
    "Shuffle the training set, then the test set.",
    SPLIT,
)
def stratified_sides_not_mixed(parts: list[Ints], stream: Stream) -> Ints:
    return np.concatenate(parts)


@mistake(listed, "A shuffled fold keeps the permutation's order.", "Sort each fold.", FOLDS)
def shuffled_fold_not_sorted(fold: Ints) -> Ints:
    return fold


@mistake(
    fold_numbers,
    "A class's members are shuffled and then cut, which inverts the permutation.",
    "Shuffle the class's fold numbers, and give them to its members in order.",
    STRATIFIED,
)
def members_shuffled_not_fold_numbers(dealt: list[int], stream: Stream | None) -> Ints:
    numbers = fold_numbers(dealt, None)
    return numbers if stream is None else numbers[np.argsort(stream.permutation(len(numbers)))]


@mistake(
    fold_numbers,
    "A class's members go round the folds one by one.",
    "Dealing sets only the counts: each fold gets a consecutive run of the class.",
    STRATIFIED,
    stage="order",
)
def class_members_interleaved(dealt: list[int], stream: Stream | None) -> Ints:
    numbers = np.array([f for turn in range(max(dealt)) for f, n in enumerate(dealt) if turn < n])
    return numbers if stream is None else stream.permutation(numbers)
