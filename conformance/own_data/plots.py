"""The scatter plot of a fit, and the elbow plot of a range of counts, as SVG."""

from collections.abc import Iterable
from textwrap import wrap
from xml.etree.ElementTree import Element

import numpy as np

from conformance.own_data.counts import Scores
from conformance.protocol.fitting import NOISE, Fit, Marks
from conformance.svg import COLOURS, GRID, INK, Axis, add, as_text, colour, page
from conformance.text import counted, one_line
from lodestar_ref.common.arrays import Floats
from lodestar_ref.pca.analysis import principal_components, project

MOST_POINTS, MOST_LINES, MOST_KEYS = 5_000, 20_000, 24
LEFT, TOP, WIDTH, HEIGHT, PANEL = 90, 100, 600, 460, 170
PAGE, CAPTION_LETTERS = 880, 125
GREY = "#a0a0a0"


def scatter_svg(fit: Fit, title: str, settings: str) -> str:
    marks, n = fit.marks(), len(fit.samples)
    names, points, centres = _flattened(fit, marks)
    shown = np.sort(np.random.default_rng(0).permutation(n)[:MOST_POINTS])
    groups, key = _groups(fit)
    caption = [f"{counted(n, 'sample')}; {fit.outcome()}", marks.caption]
    caption += [f"{len(shown):,} are drawn"] * (len(shown) < n)
    caption += ["colours repeat"] * (len(key) - (NOISE in key) > len(COLOURS))
    captions = *wrap(settings, CAPTION_LETTERS), "; ".join(filter(None, caption))
    svg = page(PAGE, TOP + HEIGHT + 60, title, *captions)
    x, y = _axis(points[:, 0], LEFT, WIDTH), _axis(points[:, 1], TOP + HEIGHT, -HEIGHT)
    _frame(svg, x, y, names, x.ticks())
    if marks.neighbours is not None:
        ends = marks.neighbours[shown, : max(1, MOST_LINES // len(shown))]
        lines = (
            f"M{x.at(points[i, 0])} {y.at(points[i, 1])}L{x.at(a)} {y.at(b)}"
            for i, row in zip(shown, ends, strict=True)
            for a, b in points[row]
        )
        add(svg, "path", d="".join(lines), stroke=GREY, stroke_width=0.6, fill="none")
    radius = 3.5 if len(shown) <= 500 else 2
    for i in shown.tolist():
        ink, is_ring = _ink(groups[i]), marks.rings is not None and marks.rings[i]
        place = {"cx": x.at(points[i, 0]), "cy": y.at(points[i, 1]), "r": radius}
        fill = "white" if is_ring else ink
        dot = add(svg, "circle", None, **place, fill=fill, stroke=ink, opacity=0.8)
        add(dot, "title", one_line(fit.data.name_of(i), 60))
    for a, b in () if centres is None else centres:
        cross = f"M{x.at(a)} {y.at(b)}m-6 -6l12 12m0 -12l-12 12"
        add(svg, "path", d=cross, stroke="black", stroke_width=2.5)
    for line, (group, name) in enumerate([*key.items()][:MOST_KEYS]):
        add(svg, "circle", cx=LEFT + WIDTH + 24, cy=TOP + 8 + 18 * line, r=5, fill=_ink(group))
        add(svg, "text", one_line(name, 22), x=LEFT + WIDTH + 36, y=TOP + 12 + 18 * line)
    return as_text(svg)


def elbow_svg(scores: Scores, title: str, settings: str) -> str:
    """A panel for each measure, with the inertia, whose bend is the elbow, on top."""
    counts = [*scores]
    names = sorted(scores[counts[0]], key=lambda name: name != "inertia")
    names = [name for name in names if any(np.isfinite(row[name]) for row in scores.values())]
    height = TOP + (PANEL + 55) * len(names)
    svg = page(PAGE, height, title, *wrap(settings, CAPTION_LETTERS))
    x = _axis(np.array(counts), LEFT, WIDTH + 140)
    for panel, name in enumerate(names):
        known = {k: row[name] for k, row in scores.items() if np.isfinite(row[name])}
        y = _axis(np.array([*known.values()]), TOP + PANEL + (PANEL + 55) * panel - 10, -PANEL)
        _frame(svg, x, y, ["clusters", name], counts[:: len(counts) // 25 + 1])
        line = " ".join(f"{x.at(k)},{y.at(value)}" for k, value in known.items())
        add(svg, "polyline", points=line, fill="none", stroke=colour(panel), stroke_width=2)
        for k, value in known.items():
            add(svg, "circle", cx=x.at(k), cy=y.at(value), r=3.5, fill=colour(panel))
    return as_text(svg)


def _flattened(fit: Fit, marks: Marks) -> tuple[list[str], Floats, Floats | None]:
    """The names of two axes, and along them the samples and the centres."""
    names, points, centres = fit.data.features, fit.samples, marks.centres
    if marks.axes:
        names, points = [*marks.axes], np.column_stack([*marks.axes.values()])
    elif len(names) > 2:
        if not np.isfinite(points.var(axis=0).sum()):
            raise ValueError("the values are too large to draw; rescale them")
        found = principal_components(points, 2)
        shares = np.nan_to_num(found.explained_variance_ratio)
        names = [f"principal component {i} ({share:.0%})" for i, share in enumerate(shares, 1)]
        points, centres = (
            project(points, found),
            centres if centres is None else project(centres, found),
        )
    if len(names) == 1:
        names, points = [*names, "row"], np.column_stack([points, fit.data.lines])
        if centres is not None:
            centres = np.insert(centres, 1, points[:, 1].mean(), axis=1)
    return names, points, centres


def _groups(fit: Fit) -> tuple[list[int], dict[int, str]]:
    """What colours each row, and the key: its cluster, or else its known class."""
    if fit.labels is not None:
        labels = fit.labels.tolist()
        return labels, {k: "noise" if k == NOISE else f"cluster {k}" for k in sorted({*labels})}
    classes = fit.data.classes or []
    codes = {name: code for code, name in enumerate(sorted({*classes} - {""}))}
    groups = [codes.get(name, NOISE) for name in classes] or [0] * len(fit.samples)
    return groups, {code: name for name, code in codes.items()}


def _ink(group: int) -> str:
    return GREY if group == NOISE else colour(group)


def _axis(values: Floats, start: float, length: float) -> Axis:
    low, high = float(values.min()), float(values.max())
    pad = max((high - low) / 25, abs(high) * 1e-9) if high > low else max(abs(high) / 10, 1.0)
    return Axis(low - pad, high + pad, start, length)


def _frame(svg: Element, x: Axis, y: Axis, names: list[str], x_ticks: Iterable[float]) -> None:
    for tick in x_ticks:
        add(svg, "path", d=f"M{x.at(tick)} {y.start}v{y.length}", stroke=GRID)
        add(svg, "text", f"{tick:g}", x=x.at(tick), y=y.start + 16, text_anchor="middle")
    for tick in y.ticks():
        add(svg, "path", d=f"M{x.start} {y.at(tick)}h{x.length}", stroke=GRID)
        add(svg, "text", f"{tick:g}", x=x.start - 6, y=y.at(tick) + 4, text_anchor="end")
    corner = f"M{x.start} {y.start + y.length}V{y.start}h{x.length}"
    add(svg, "path", d=corner, stroke=INK, fill="none")
    across, up = (one_line(name, 60) for name in names)
    add(svg, "text", across, x=x.start + x.length / 2, y=y.start + 34, text_anchor="middle")
    turned = f"translate(24 {y.start + y.length / 2}) rotate(-90)"
    add(svg, "text", up, transform=turned, text_anchor="middle")
