"""The right merges, sorted or written into rows in another way."""

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.imitations.sorts import dotnet_order, libstdcxx_order, selection_order
from conformance.operations.agglomerative import CHAINED
from conformance.protocol.mistake import Topic
from lodestar_ref.agglomerative.tree import (
    Tree,
    assemble_tree,
    merge_order,
    number_nodes,
    sorts_pairs,
)
from lodestar_ref.common.arrays import Floats, Ints

mistake = Topic("Sorting and layout", "core", "order")
SORT_STABLY = "Sort the merges by height alone, as doubles, with a stable sort."


@mistake(
    sorts_pairs,
    "Single linkage puts the smaller node first in each row, as SciPy and scikit-learn 0.22 do.",
    "Under single linkage, put the side of the sample added last first.",
    "single",
)
def single_pairs_sorted(linkage: int, metric: int) -> bool:
    return True


@mistake(
    sorts_pairs,
    "Rows keep the order of their slots.",
    "Put the smaller node first, except under single linkage.",
    *CHAINED,
)
def pairs_never_sorted(linkage: int, metric: int) -> bool:
    return False


@mistake(number_nodes, "The two nodes of every row are the other way round.", "Swap them.")
def pairs_reversed(pairs: Ints, order: Ints, smaller_first: bool) -> Ints:
    return number_nodes(pairs, order, smaller_first)[:, ::-1]


@mistake(
    merge_order,
    "The merges are sorted by .NET's Array.Sort or List.Sort, which are not stable.",
    "Use OrderBy, which is stable.",
)
def unstable_dotnet_sort(heights: Floats) -> Ints:
    return np.array(dotnet_order(heights.tolist()))


@mistake(
    merge_order, "The merges are sorted by std::sort, which is not stable.", "Use std::stable_sort."
)
def unstable_cpp_sort(heights: Floats) -> Ints:
    return np.array(libstdcxx_order(heights.tolist()))


@mistake(
    merge_order, "The merges are sorted by selection with swaps, which is not stable.", SORT_STABLY
)
def unstable_selection_sort(heights: Floats) -> Ints:
    return np.array(selection_order(heights.tolist()))


@mistake(
    merge_order,
    "Equal heights come out last found first, as after sorting downwards and reversing.",
    SORT_STABLY,
)
def equal_heights_reversed(heights: Floats) -> Ints:
    return (-heights).argsort(kind="stable")[::-1]


@mistake(
    assemble_tree,
    "Equal heights are ordered by their slots, as when whole tuples are sorted.",
    SORT_STABLY,
)
def equal_heights_by_slot(pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    order = np.lexsort((pairs[:, 1], pairs[:, 0]))
    return assemble_tree(pairs[order], heights[order], smaller_first)


@mistake(merge_order, "The merges stay in the order in which they were found.", SORT_STABLY)
def merges_not_sorted(heights: Floats) -> Ints:
    return np.arange(len(heights))


@mistake(
    merge_order,
    "The heights are sorted as text, as JavaScript's sort does without a comparator.",
    SORT_STABLY,
)
def heights_sorted_as_text(heights: Floats) -> Ints:
    return np.array([repr(h).removesuffix(".0") for h in heights.tolist()]).argsort(kind="stable")


@mistake(merge_order, "The sort key is the height cast to an integer.", SORT_STABLY)
def heights_sorted_as_integers(heights: Floats) -> Ints:
    return np.trunc(heights).argsort(kind="stable")


@mistake(merge_order, "The sort key is the height in single precision.", SORT_STABLY)
def heights_sorted_as_float32(heights: Floats) -> Ints:
    return single_precision(heights).argsort(kind="stable")


@mistake(
    number_nodes,
    "The nodes of a row are sorted as text, as JavaScript's sort does without a comparator.",
    "Compare them as numbers.",
    *CHAINED,
)
def pairs_sorted_as_text(pairs: Ints, order: Ints, smaller_first: bool) -> Ints:
    return np.array(
        [sorted(row, key=str) for row in number_nodes(pairs, order, smaller_first).tolist()]
    )


@mistake(
    merge_order,
    "The sort puts -0.0 before 0.0, as Java's Double.compare and Rust's total_cmp do.",
    "Compare with <, to which the two zeros are equal.",
    suite="metrics",
)
def negative_zero_sorted_first(heights: Floats) -> Ints:
    return np.lexsort((~np.signbit(heights), heights))
