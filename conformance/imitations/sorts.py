"""Unstable sorts, move for move as standard libraries make them. Each returns an order of indices.

Both introsorts fall back to a heap sort where the partitions go too deep.
"""

import heapq
from collections.abc import Callable
from functools import cmp_to_key
from typing import Any

SMALL = 16


def dotnet_order(keys: list[float]) -> list[int]:
    """`Array.Sort` and `List<T>.Sort`."""
    order = list(range(len(keys)))
    key, swap = _key_of(order, keys), _swapper(order)

    def put_in_order(*pairs: tuple[int, int]) -> None:
        for i, j in pairs:
            if key(i) > key(j):
                swap(i, j)

    pending = [(0, len(keys) - 1, 2 * len(keys).bit_length())]
    while pending:
        low, high, depth = pending.pop()
        if high - low == 2:
            put_in_order((low, high - 1), (low, high), (high - 1, high))
        elif high - low < SMALL:
            order[low : high + 1] = sorted(order[low : high + 1], key=keys.__getitem__)
        elif depth == 0:
            order[low : high + 1] = _dotnet_heap_sort(order[low : high + 1], keys)
        else:
            middle = low + (high - low) // 2
            put_in_order((low, middle), (low, high), (middle, high))
            swap(middle, high - 1)
            split = _partition(key, swap, low + 1, high - 2, key(high - 1))
            swap(split, high - 1)
            pending += [(low, split - 1, depth - 1), (split + 1, high, depth - 1)]
    return order


def libstdcxx_order(keys: list[float]) -> list[int]:
    """GCC's `std::sort`."""
    order = list(range(len(keys)))
    key, swap = _key_of(order, keys), _swapper(order)
    pending = [(0, len(keys), 2 * (len(keys).bit_length() - 1))]
    while pending:
        first, stop, depth = pending.pop()
        if stop - first > SMALL and depth == 0:
            order[first:stop] = _libstdcxx_heap_sort(order[first:stop], keys)
        elif stop - first > SMALL:
            a, b, c = first + 1, first + (stop - first) // 2, stop - 1
            if key(a) < key(b):
                swap(first, b if key(b) < key(c) else c if key(a) < key(c) else a)
            else:
                swap(first, a if key(a) < key(c) else c if key(b) < key(c) else b)
            split = _partition(key, swap, first + 1, stop - 1, key(first))
            pending += [(first, split, depth - 1), (split, stop, depth - 1)]
    return sorted(order, key=keys.__getitem__)  # Its last pass is an insertion sort.


def selection_order(keys: list[float]) -> list[int]:
    """The sort that people write by hand."""
    order = list(range(len(keys)))
    key, swap = _key_of(order, keys), _swapper(order)
    for i in range(len(keys)):
        swap(i, min(range(i, len(keys)), key=key))
    return order


def _dotnet_heap_sort(heap: list[int], keys: list[float]) -> list[int]:
    key, swap = _key_of(heap, keys), _swapper(heap)

    def sink(parent: int, size: int) -> None:
        while below := range(2 * parent + 1, min(2 * parent + 3, size)):
            child = max(below, key=key)
            if not key(parent) < key(child):
                return
            swap(parent, child)
            parent = child

    for parent in reversed(range(len(heap) // 2)):
        sink(parent, len(heap))
    for last in reversed(range(1, len(heap))):
        swap(0, last)
        sink(0, last)
    return heap


def _libstdcxx_heap_sort(items: list[int], keys: list[float]) -> list[int]:
    """Its heap moves entries as `heapq` does, with the largest on top."""
    falling: Callable[[int], Any] = cmp_to_key(lambda a, b: -1 if keys[a] > keys[b] else 0)
    heap: list[Any] = [falling(item) for item in items]
    heapq.heapify(heap)
    return [heapq.heappop(heap).obj for _ in items][::-1]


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
