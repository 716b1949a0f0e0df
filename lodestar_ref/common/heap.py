"""A binary min-heap in a list, which moves entries exactly as Python's `heapq` does.

An entry is a tuple, ordered by its first item alone. Where entries end up is part of the answer:
it numbers the labels, and under a graph it breaks ties.
"""

from typing import Any, TypeVar

Entry = TypeVar("Entry", bound=tuple[Any, ...])


def sift_up(heap: list[Entry], position: int, top: int) -> None:
    """Raise an entry, no higher than `top`, while it is strictly less than its parent."""
    entry = heap[position]
    while position > top and entry[0] < heap[(position - 1) // 2][0]:
        heap[position] = heap[(position - 1) // 2]
        position = (position - 1) // 2
    heap[position] = entry


def sift_down(heap: list[Entry], top: int) -> None:
    """Sink an entry to a leaf past each lesser child, the right one on a tie, then raise it."""
    entry, position, child = heap[top], top, 2 * top + 1
    while child < len(heap):
        if child + 1 < len(heap) and not heap[child][0] < heap[child + 1][0]:
            child += 1
        heap[position] = heap[child]
        position, child = child, 2 * child + 1
    heap[position] = entry
    sift_up(heap, position, top)


def push(heap: list[Entry], entry: Entry) -> None:
    heap.append(entry)
    sift_up(heap, len(heap) - 1, 0)


def replace_top(heap: list[Entry], entry: Entry) -> None:
    heap[0] = entry
    sift_down(heap, 0)


def pop(heap: list[Entry]) -> Entry:
    """Take the top. The last entry leaves its place and replaces it."""
    top, last = heap[0], heap.pop()
    if len(heap) > 0:
        replace_top(heap, last)
    return top


def heapify(heap: list[Entry]) -> None:
    """Sift down each parent, last to first. Pushing one by one would give another layout."""
    for top in range(len(heap) // 2 - 1, -1, -1):
        sift_down(heap, top)
