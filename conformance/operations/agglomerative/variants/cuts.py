"""Other counts of clusters, and other choices of the merges to undo."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import sqrt

import numpy as np

from conformance.imitations.roundings import ROUNDINGS, TOLERANCES
from conformance.operations.agglomerative.mistakes.cuts import AT_OR_ABOVE
from conformance.operations.agglomerative.trees import members_of
from conformance.protocol.mistake import Mistake, Variety
from lodestar_ref.agglomerative.clustering import Clustering, cut_checked
from lodestar_ref.agglomerative.cut import cluster_roots, clusters_at, spread_labels
from lodestar_ref.agglomerative.tree import Tree
from lodestar_ref.common.arrays import Floats, Ints

counting = Variety("cut", AT_OR_ABOVE)
undoing = Variety("cut", "Undo exactly the last k - 1 rows, and report k.")
handing = Variety("cut", "Give each cluster's label to every sample under its node.")


def _by_binary_search(is_last_probed: bool, heights: Floats, threshold: float) -> int:
    low, high = 0, len(heights) - 1
    while low <= high:
        middle = (low + high + is_last_probed) // 2
        if heights[middle] == threshold:
            return len(heights) + 1 - middle
        low, high = (middle + 1, high) if heights[middle] < threshold else (low, middle - 1)
    return len(heights) + 1 - low


def _by_last_equal(heights: Floats, threshold: float) -> int:
    return int((heights > threshold).sum()) + 1 + (threshold in heights)


COUNTS: dict[str, Callable[[Floats, float], int]] = {
    "leaves out the highest merge": lambda h, t: clusters_at(h[:-1], t),
    "takes equal heights once": lambda h, t: clusters_at(np.unique(h), t),
    "is of the merges below it": lambda h, t: int((h < t).sum()) + 1,
    "leaves out merges at height 0": lambda h, t: clusters_at(h[h > 0], t),
    "comes from a binary search that stops at any equal height": partial(_by_binary_search, False),
    "comes from a binary search that stops at any equal height. It rounds up": partial(
        _by_binary_search, True
    ),
    "takes only the last of the heights that equal it": _by_last_equal,
    "compares heights with its square": lambda h, t: clusters_at(h, t * t),
    "compares heights with its root": lambda h, t: clusters_at(h, sqrt(t)),
    "takes it as a share of the greatest height": lambda h, t: clusters_at(h, t * h.max()),
    "compares heights with half of it": lambda h, t: clusters_at(h, t / 2),
    "compares heights with twice it": lambda h, t: clusters_at(h, t * 2),
    "compares heights as text": lambda h, t: sum(str(one) >= str(t) for one in h.tolist()) + 1,
    "is 1 if it is 0": lambda h, t: clusters_at(h, t) if t else 1,
    "is 2 if it is 0": lambda h, t: clusters_at(h, t) if t else 2,
}
SLIPS: dict[str, Callable[[int, int], int]] = {
    "is 1 too high": lambda k, n: min(k + 1, n),
    "is 1 too low": lambda k, n: max(k - 1, 1),
    "is at least 2": lambda k, n: max(k, 2),
    "is at most n - 1. The lowest merge is never undone": lambda k, n: min(k, n - 1),
    "is n where it should be 1": lambda k, n: n if k == 1 else k,
    "is 1 where it should be n": lambda k, n: 1 if k == n else k,
    "is always 2": lambda k, n: 2,
    "is always 1": lambda k, n: 1,
    "is taken as the number of merges to make": lambda k, n: max(n - k, 1),
    "is kept in a byte": lambda k, n: k % 256 or 1,
    "is capped at 255": lambda k, n: min(k, 255),
}
"""Of the right count, and the number of samples."""
REPORTS: dict[str, Callable[[int], int]] = {
    "is 1 too low": lambda k: k - 1,
    "is 1 too high": lambda k: k + 1,
    "stays at its default of 2": lambda k: 2,
}
CUTS = {"at a threshold": (True,), "for n_clusters": (False,), "of either cut": (True, False)}
SPLITS: dict[str, Callable[[list[int], list[int]], int]] = {
    "the oldest node": lambda nodes, sizes: min(nodes),
    "the largest cluster": lambda nodes, sizes: max(nodes, key=lambda node: (sizes[node], node)),
    "breadth first": lambda nodes, sizes: nodes[0],
    "depth first": lambda nodes, sizes: nodes[-1],
}
HANDINGS: dict[str, Callable[[int], range]] = {
    "stops before the first row": lambda rows: range(rows - 1, 0, -1),
    "leaves out the last row": lambda rows: range(rows - 2, -1, -1),
    "goes through the rows from first to last": range,
}


def variants() -> Iterator[Mistake]:
    for (how, slip), (cut, by_threshold) in product(SLIPS.items(), CUTS.items()):
        cause = f"The count of clusters {cut} {how}."
        yield undoing(cut_checked, partial(_miscounted, slip, by_threshold), cause)
    for (how, report), (cut, by_threshold) in product(REPORTS.items(), CUTS.items()):
        cause = f"The reported count of clusters {cut} {how}."
        yield undoing(cut_checked, partial(_misreported, report, by_threshold), cause)
    for how, count in COUNTS.items():
        yield counting(clusters_at, count, f"The count at a threshold {how}.")
    for (way, sign), (size, tolerance) in product(
        (("lowered", -1), ("raised", 1)), TOLERANCES.items()
    ):
        cause = f"The threshold is {way} by a tolerance. It is {size}."
        yield counting(clusters_at, partial(_shifted, sign, tolerance), cause)
    for (how, rounding), what in product(
        ROUNDINGS.items(), ("the threshold", "the heights", "both")
    ):
        cause = f"The cut takes {what} {how}.".replace("both", "heights and threshold")
        yield counting(clusters_at, partial(_rounded, rounding, what), cause)
    for which, pick in SPLITS.items():
        yield undoing(cluster_roots, partial(_split, pick), f"The cut splits {which}.")
    for (how, rows), unset in product(HANDINGS.items(), (0, -1)):
        cause = f"Handing labels down the tree {how}. Samples that get none have {unset}."
        yield handing(spread_labels, partial(_handed, rows, unset), cause)
    cause = "A cut into k clusters undoes every merge as high as the last that it should."
    yield undoing(cut_checked, _through_equal_heights, cause)


def _miscounted(
    slip: Callable[[int, int], int],
    by_threshold: tuple[bool, ...],
    tree: Tree,
    n_clusters: int | None,
    threshold: float | None,
) -> Clustering:
    right = cut_checked(tree, n_clusters, threshold)
    if (threshold is not None) not in by_threshold:
        return right
    return cut_checked(tree, slip(right.n_clusters, len(right.labels)), None)


def _misreported(
    report: Callable[[int], int],
    by_threshold: tuple[bool, ...],
    tree: Tree,
    n_clusters: int | None,
    threshold: float | None,
) -> Clustering:
    right = cut_checked(tree, n_clusters, threshold)
    is_affected = (threshold is not None) in by_threshold
    return right._replace(n_clusters=report(right.n_clusters)) if is_affected else right


def _shifted(sign: int, tolerance: Callable[[float], float], heights: Floats, at: float) -> int:
    return clusters_at(heights, at + sign * tolerance(at))


def _rounded(rounding: Callable[[float], float], what: str, heights: Floats, at: float) -> int:
    if what != "the threshold":
        heights = np.array([rounding(height) for height in heights.tolist()])
    return clusters_at(heights, at if what == "the heights" else rounding(at))


def _split(pick: Callable[[list[int], list[int]], int], children: Ints, count: int) -> list[int]:
    n, rows = len(children) + 1, children.tolist()
    roots, sizes = [2 * n - 2], [len(members) for members in members_of(children)]
    for _ in range(count - 1):
        node = pick([root for root in roots if root >= n], sizes)
        roots.remove(node)
        roots += rows[node - n]
    return roots


def _handed(rows: Callable[[int], range], unset: int, children: Ints, roots: list[int]) -> Ints:
    n, labels = len(children) + 1, {root: label for label, root in enumerate(roots)}
    for row in rows(n - 1):
        if n + row in labels:
            labels |= dict.fromkeys(children[row].tolist(), labels[n + row])
    return np.array([labels.get(sample, unset) for sample in range(n)])


def _through_equal_heights(tree: Tree, count: int | None, threshold: float | None) -> Clustering:
    if count and count > 1:
        return cut_checked(tree, None, tree.distances[1 - count])
    return cut_checked(tree, count, threshold)
