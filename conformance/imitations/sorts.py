"""Unstable sorts, move for move as standard libraries make them. Each returns an order of indices.

Both introsorts fall back to a heap sort on hostile input. That fallback is left out.
"""

from collections.abc import Callable

SMALL = 16


def dotnet_order(keys: list[float]) -> list[int]:
    """`Array.Sort` and `List<T>.Sort`."""
    order = list(range(len(keys)))
    key, swap = _key_of(order, keys), _swapper(order)

    def put_in_order(*pairs: tuple[int, int]) -> None:
        for i, j in pairs:
            if key(i) > key(j):
                swap(i, j)

    pending = [(0, len(keys) - 1)]
    while pending:
        low, high = pending.pop()
        if high - low == 2:
            put_in_order((low, high - 1), (low, high), (high - 1, high))
        elif high - low < SMALL:
            order[low : high + 1] = sorted(order[low : high + 1], key=keys.__getitem__)
        else:
            middle = low + (high - low) // 2
            put_in_order((low, middle), (low, high), (middle, high))
            swap(middle, high - 1)
            split = _partition(key, swap, low + 1, high - 2, key(high - 1))
            swap(split, high - 1)
            pending += [(low, split - 1), (split + 1, high)]
    return order


def libstdcxx_order(keys: list[float]) -> list[int]:
    """GCC's `std::sort`."""
    order = list(range(len(keys)))
    key, swap = _key_of(order, keys), _swapper(order)
    pending = [(0, len(keys))]
    while pending:
        first, stop = pending.pop()
        if stop - first > SMALL:
            a, b, c = first + 1, first + (stop - first) // 2, stop - 1
            if key(a) < key(b):
                swap(first, b if key(b) < key(c) else c if key(a) < key(c) else a)
            else:
                swap(first, a if key(a) < key(c) else c if key(b) < key(c) else b)
            split = _partition(key, swap, first + 1, stop - 1, key(first))
            pending += [(first, split), (split, stop)]
    return sorted(order, key=keys.__getitem__)  # Its last pass is an insertion sort.


def selection_order(keys: list[float]) -> list[int]:
    """The sort that people write by hand."""
    order = list(range(len(keys)))
    key, swap = _key_of(order, keys), _swapper(order)
    for i in range(len(keys)):
        swap(i, min(range(i, len(keys)), key=key))
    return order


def _partition(
    key: Callable[[int], float],
    swap: Callable[[int, int], None],
    left: int,
    right: int,
    pivot: float,
) -> int:
    while True:
        while key(left) < pivot:
            left += 1
        while pivot < key(right):
            right -= 1
        if left >= right:
            return left
        swap(left, right)
        left, right = left + 1, right - 1


def _key_of(order: list[int], keys: list[float]) -> Callable[[int], float]:
    return lambda position: keys[order[position]]


def _swapper(order: list[int]) -> Callable[[int, int], None]:
    def swap(i: int, j: int) -> None:
        order[i], order[j] = order[j], order[i]

    return swap
