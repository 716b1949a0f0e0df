"""How many samples go to each side of a split."""

from math import ceil, floor
from numbers import Integral, Real

Size = float | None
"""An integer is a count, and any other number a share."""

DEFAULT_TEST_SHARE = 0.25


def split_sizes(n_samples: int, train_size: Size, test_size: Size) -> tuple[int, int]:
    """The counts of training and of test samples. Together they may leave some samples out."""
    check_size("test_size", test_size, n_samples)
    check_size("train_size", train_size, n_samples)
    check_shares(train_size, test_size)
    if train_size is None:
        n_test = count_to_test(n_samples, DEFAULT_TEST_SHARE if test_size is None else test_size)
        n_train = n_samples - n_test
    else:
        n_train = count_to_train(n_samples, train_size)
        n_test = n_samples - n_train if test_size is None else count_to_test(n_samples, test_size)
    check_counts(n_samples, n_train, n_test)
    return n_train, n_test


def count_to_test(n_samples: int, size: float) -> int:
    return int(size) if is_count(size) else ceil(size * n_samples)


def count_to_train(n_samples: int, size: float) -> int:
    return int(size) if is_count(size) else floor(size * n_samples)


def is_count(size: float) -> bool:
    return isinstance(size, Integral)


def check_size(name: str, size: Size, n_samples: int) -> None:
    if size is None:
        return
    is_number = isinstance(size, Real) and not isinstance(size, bool)
    if not (is_number and 0 < size < (n_samples if is_count(size) else 1)):
        raise ValueError(
            f"{name} must be a count above 0 and below the {n_samples} samples, "
            f"or a share above 0 and below 1, got {size!r}"
        )


def check_shares(train_size: Size, test_size: Size) -> None:
    shares = [size for size in (train_size, test_size) if size is not None and not is_count(size)]
    if len(shares) == 2 and shares[0] + shares[1] > 1:
        raise ValueError(f"the two shares add up to more than 1: {train_size} and {test_size}")


def check_counts(n_samples: int, n_train: int, n_test: int) -> None:
    if n_train <= 0:
        raise ValueError(f"the training set would be empty, with {n_samples} samples")
    if n_train + n_test > n_samples:
        raise ValueError(
            f"there are too few samples: {n_samples}, for {n_train} to train and {n_test} to test"
        )
