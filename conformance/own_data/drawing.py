"""The dendrogram as SVG. Leaves run down the left side, so that their names read level."""

from math import ceil, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from conformance.own_data.fitting import Fit
from conformance.own_data.summary import describe_settings
from conformance.text import counted, one_line

MOST_LEAVES = 150
TRUNCATED_LEAVES = 50
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56a0d3", "#7b4fa3", "#8c564b")
INK = "#444444"
MARGIN, TOP, STEP, PLOT, LETTER = 20, 104, 15, 620, 7.5


class Node(NamedTuple):
    size: int
    label: int | None
    """None for a node that spans several clusters."""


class Axis(NamedTuple):
    low: float
    high: float
    left: float

    def x(self, height: float) -> float:
        return self.left + PLOT * ((height - self.low) / (self.high - self.low))

    def ticks(self) -> list[float]:
        rough = max((self.high - self.low) / 8, 1e-300)
        power = 10.0 ** floor(log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
        return [i * step for i in range(ceil(self.low / step), floor(self.high / step) + 1)]


def dendrogram_svg(fit: Fit) -> str:
    children, heights = fit.answer["children"], fit.answer["distances"]
    n, nodes = len(children) + 1, _nodes(fit)
    first_row = 0 if n <= MOST_LEAVES else n - TRUNCATED_LEAVES
    leaves = _leaves(children, first_row)
    names = [
        one_line(fit.sample_name(leaf), 40) if leaf < n else counted(nodes[leaf].size, "sample")
        for leaf in leaves
    ]
    shown, cut = heights[first_row:], _cut_height(fit)
    low = min(0.0, *shown)
    axis = Axis(low, max(0.0, *shown) or 1.0, MARGIN + LETTER * max(map(len, names)) + 30)
    width, bottom = round(axis.left + PLOT + 2 * MARGIN), TOP + STEP * len(leaves)

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    _set(svg, width=width, height=bottom + MARGIN, viewBox=f"0 0 {width} {bottom + MARGIN}")
    _set(svg, font_family="sans-serif", font_size=12, fill=INK)
    _add(svg, "title", f"Dendrogram of {one_line(fit.name)}")
    _add(svg, "rect", width="100%", height="100%", fill="white")
    _add(svg, "text", one_line(fit.name, 70), x=MARGIN, y=28, font_size=16, font_weight="bold")
    _add(svg, "text", describe_settings(fit.settings), x=MARGIN, y=46)
    _add(svg, "text", _caption(fit, truncated=first_row > 0), x=MARGIN, y=62)
    for tick in axis.ticks():
        _add(svg, "path", d=f"M{axis.x(tick):.1f} {TOP - 10}V{bottom}", stroke="#e6e6e6")
        _add(svg, "text", f"{tick:g}", x=f"{axis.x(tick):.1f}", y=TOP - 16, text_anchor="middle")
    if cut is not None and axis.low <= cut <= axis.high:
        line = f"M{axis.x(cut):.1f} {TOP - 10}V{bottom}"
        _add(svg, "path", d=line, stroke=INK, stroke_dasharray="4 4")

    places: dict[int, tuple[float, float]] = {}
    for index, (leaf, name) in enumerate(zip(leaves, names, strict=True)):
        y, label = TOP + STEP * index, nodes[leaf].label
        places[leaf] = axis.x(0), y
        _add(svg, "text", name, x=axis.left - 30, y=y + 4, text_anchor="end")
        tag = "" if label is None else str(label)
        _add(svg, "text", tag, x=axis.left - 5, y=y + 4, text_anchor="end", fill=_colour(label))
    tied = set(fit.ties.rows)
    for row in range(first_row, n - 1):
        (x1, y1), (x2, y2) = (places[child] for child in children[row])
        x, middle, colour = axis.x(heights[row]), (y1 + y2) / 2, _colour(nodes[n + row].label)
        places[n + row] = x, middle
        shape = f"M{x1:.1f} {y1:.1f}H{x:.1f}V{y2:.1f}H{x2:.1f}"
        link = _add(svg, "path", d=shape, fill="none", stroke=colour, stroke_width=1.5)
        _add(link, "title", f"node {n + row} at height {heights[row]!r}")
        if row in tied:
            _add(svg, "circle", cx=f"{x:.1f}", cy=f"{middle:.1f}", r=3, fill=colour)
    return tostring(svg, encoding="unicode") + "\n"


def _nodes(fit: Fit) -> list[Node]:
    nodes = [Node(1, label) for label in fit.answer["labels"]]
    for pair in fit.answer["children"]:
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


def _cut_height(fit: Fit) -> float | None:
    """None if no height parts the merges that the cut keeps from those that it undoes."""
    heights = fit.answer["distances"]
    kept = len(heights) + 1 - fit.answer["n_clusters"]
    below, above = max(heights[:kept], default=0.0), min(heights[kept:], default=0.0)
    if below >= above:
        return None
    threshold = fit.settings.distance_threshold
    return float(below / 2 + above / 2) if threshold is None else threshold


def _caption(fit: Fit, *, truncated: bool) -> str:
    samples, clusters = len(fit.answer["labels"]), fit.answer["n_clusters"]
    caption = f"{counted(samples, 'sample')} in {counted(clusters, 'cluster')}"
    if truncated:
        caption += f"; the last {TRUNCATED_LEAVES - 1} merges are shown"
    return caption + "; a dot marks a tied merge" * bool(fit.ties.rows)


def _colour(label: int | None) -> str:
    return INK if label is None else COLOURS[label % len(COLOURS)]


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    element = SubElement(parent, tag)
    element.text = text
    _set(element, **attributes)
    return element


def _set(element: Element, **attributes: object) -> None:
    element.attrib |= {name.replace("_", "-"): str(value) for name, value in attributes.items()}
