"""Min-heaps as other libraries move their entries, and as people get them wrong."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

Heap = list[Any]
"""Of tuples, which are ordered by their first items alone."""


@dataclass(frozen=True)
class Shape:
    parent: Callable[[int], int] = lambda i: (i - 1) // 2
    children: Callable[[int, int], range] = lambda i, size: range(2 * i + 1, min(2 * i + 3, size))
    """Of a position, and the heap's size."""
    most_moves: int = 64
    is_leaf_first: bool = False
    """As in Python, Rust and C++. In Java and Go an entry sinks only while a child is less."""

    def rise(self, heap: Heap, i: int, top: int = 0) -> None:
        for _ in range(self.most_moves):
            if i <= top or not heap[i][0] < heap[above := self.parent(i)][0]:
                return
            heap[i], heap[above], i = heap[above], heap[i], above

    def sink(self, heap: Heap, top: int) -> None:
        i = top
        for _ in range(self.most_moves):
            below = self.children(i, len(heap))[:: -1 if self.is_leaf_first else 1]
            least = min(below, key=lambda j: heap[j][0], default=i)
            if least == i or not (self.is_leaf_first or heap[least][0] < heap[i][0]):
                break
            heap[i], heap[least], i = heap[least], heap[i], least
        if self.is_leaf_first:
            self.rise(heap, i, top)

    def push(self, heap: Heap, entry: Any) -> None:
        heap.append(entry)
        self.rise(heap, len(heap) - 1)

    def replace_top(self, heap: Heap, entry: Any) -> None:
        heap[0] = entry
        self.sink(heap, 0)

    def pop(self, heap: Heap) -> Any:
        top, last = heap[0], heap.pop()
        if heap:
            self.replace_top(heap, last)
        return top

    def heapify(self, heap: Heap) -> None:
        for i in reversed(range(len(heap) // 2)):
            self.sink(heap, i)


def _with_children(count: int) -> Shape:
    return Shape(
        lambda i: (i - 1) // count,
        lambda i, size: range(count * i + 1, min(count * i + count + 1, size)),
    )


HEAPS = {"only as far as they must": Shape(), "to a leaf first": Shape(is_leaf_first=True)}
"""By how entries sink, which in a sound heap matters only where they tie."""
_SLIPS = {
    "finds a parent at i / 2": Shape(lambda i: i // 2),
    "is indexed as if it began at 1": Shape(
        lambda i: i // 2, lambda i, size: range(2 * i, min(2 * i + 2, size))
    ),
    "sinks an entry only to the left": Shape(
        children=lambda i, size: range(2 * i + 1, min(2 * i + 2, size))
    ),
    "never sinks an entry to its last place": Shape(
        children=lambda i, size: range(2 * i + 1, min(2 * i + 3, size - 1))
    ),
    "sinks an entry only past two children": Shape(
        children=lambda i, size: range(2 * i + 1, (2 * i + 3) * (2 * i + 2 < size))
    ),
    "moves an entry one level at most": Shape(most_moves=1),
    "never raises an entry": Shape(lambda i: i),
}
SHAPES = {
    "is binary": Shape(),
    "has 4 children a node": _with_children(4),
    "has 3 children a node": _with_children(3),
    **_SLIPS,
    **{
        f"{slip}, and sinks entries to a leaf first": replace(shape, is_leaf_first=True)
        for slip, shape in _SLIPS.items()
    },
}
