"""The dendrogram as SVG. Leaves run down the left side, so that their names read level."""

from typing import NamedTuple

from conformance.protocol.case import Answer
from conformance.protocol.fitting import Data
from conformance.svg import GRID, INK, MARGIN, Axis, add, as_text, colour, page
from conformance.text import counted, one_line

MOST_LEAVES = 150
TRUNCATED_LEAVES = 50
TOP, STEP, PLOT, LETTER = 104, 15, 620, 7.5


class Node(NamedTuple):
    size: int
    label: int | None
    """None for a node that spans several clusters."""


def dendrogram_svg(
    title: str,
    settings: str,
    data: Data,
    tree: Answer,
    tied_rows: list[int],
    threshold: float | None,
) -> str:
    children, heights = tree["children"], tree["distances"]
    n, nodes = len(children) + 1, _nodes(tree)
    first_row = 0 if n <= MOST_LEAVES else n - TRUNCATED_LEAVES
    leaves = _leaves(children, first_row)
    names = [
        one_line(data.name_of(leaf), 40) if leaf < n else counted(nodes[leaf].size, "sample")
        for leaf in leaves
    ]
    shown, cut = heights[first_row:], _cut_height(tree, threshold)
    low = min(0.0, *shown)
    axis = Axis(low, max(0.0, *shown) or 1.0, MARGIN + LETTER * max(map(len, names)) + 30, PLOT)
    width, bottom = round(axis.start + PLOT + 2 * MARGIN), TOP + STEP * len(leaves)

    caption = _caption(tree, truncated=first_row > 0) + "; a dot marks a tied merge" * bool(
        tied_rows
    )
    svg = page(width, bottom + MARGIN, title, settings, caption)
    for tick in axis.ticks():
        add(svg, "path", d=f"M{axis.at(tick):.1f} {TOP - 10}V{bottom}", stroke=GRID)
        add(svg, "text", f"{tick:g}", x=f"{axis.at(tick):.1f}", y=TOP - 16, text_anchor="middle")
    if cut is not None and axis.low <= cut <= axis.high:
        line = f"M{axis.at(cut):.1f} {TOP - 10}V{bottom}"
        add(svg, "path", d=line, stroke=INK, stroke_dasharray="4 4")

    places: dict[int, tuple[float, float]] = {}
    for index, (leaf, name) in enumerate(zip(leaves, names, strict=True)):
        y, label = TOP + STEP * index, nodes[leaf].label
        places[leaf] = axis.at(0), y
        add(svg, "text", name, x=axis.start - 30, y=y + 4, text_anchor="end")
        tag = "" if label is None else str(label)
        add(svg, "text", tag, x=axis.start - 5, y=y + 4, text_anchor="end", fill=colour(label))
    tied = set(tied_rows)
    for row in range(first_row, n - 1):
        (x1, y1), (x2, y2) = (places[child] for child in children[row])
        x, middle, ink = axis.at(heights[row]), (y1 + y2) / 2, colour(nodes[n + row].label)
        places[n + row] = x, middle
        shape = f"M{x1:.1f} {y1:.1f}H{x:.1f}V{y2:.1f}H{x2:.1f}"
        link = add(svg, "path", d=shape, fill="none", stroke=ink, stroke_width=1.5)
        add(link, "title", f"node {n + row} at height {heights[row]!r}")
        if row in tied:
            add(svg, "circle", cx=f"{x:.1f}", cy=f"{middle:.1f}", r=3, fill=ink)
    return as_text(svg)


def _nodes(tree: Answer) -> list[Node]:
    nodes = [Node(1, label) for label in tree["labels"]]
    for pair in tree["children"]:
        left, right = (nodes[child] for child in pair)
        nodes.append(
            Node(left.size + right.size, left.label if left.label == right.label else None)
        )
    return nodes


def _leaves(children: list[list[int]], first_row: int) -> list[int]:
    """From top to bottom. A node made before `first_row` is drawn as a leaf."""
    n, leaves = len(children) + 1, []
    pending = [2 * n - 2]
    while pending:
        node = pending.pop()
        if node < n + first_row:
            leaves.append(node)
        else:
            pending += reversed(children[node - n])
    return leaves


def _cut_height(tree: Answer, threshold: float | None) -> float | None:
    """None if no height parts the merges that the cut keeps from those that it undoes."""
    heights = tree["distances"]
    kept = len(heights) + 1 - tree["n_clusters"]
    below, above = max(heights[:kept], default=0.0), min(heights[kept:], default=0.0)
    if below >= above:
        return None
    return float(below / 2 + above / 2) if threshold is None else threshold


def _caption(tree: Answer, *, truncated: bool) -> str:
    samples, clusters = len(tree["labels"]), tree["n_clusters"]
    caption = f"{counted(samples, 'sample')} in {counted(clusters, 'cluster')}"
    if truncated:
        caption += f"; the last {TRUNCATED_LEAVES - 1} merges are shown"
    return caption
