"""What the pictures of `fit` share: a titled page, colours and axes."""

from math import ceil, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from conformance.text import one_line

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56a0d3", "#7b4fa3", "#8c564b")
INK, GRID = "#444444", "#e6e6e6"
MARGIN = 20


class Axis(NamedTuple):
    """Values from `low` to `high`, drawn over `length` from `start`."""

    low: float
    high: float
    start: float
    length: float

    def at(self, value: float) -> float:
        return round(self.start + self.length * ((value - self.low) / (self.high - self.low)), 1)

    def ticks(self) -> list[float]:
        rough = max((self.high - self.low) / 8, 1e-300)
        power = 10.0 ** floor(log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
        return [i * step for i in range(ceil(self.low / step), floor(self.high / step) + 1)]


def page(width: int, height: int, title: str, *captions: str) -> Element:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    _set(svg, width=width, height=height, viewBox=f"0 0 {width} {height}")
    _set(svg, font_family="sans-serif", font_size=12, fill=INK)
    add(svg, "title", one_line(title))
    add(svg, "rect", width="100%", height="100%", fill="white")
    add(svg, "text", one_line(title, 70), x=MARGIN, y=28, font_size=16, font_weight="bold")
    for line, caption in enumerate(captions):
        add(svg, "text", one_line(caption), x=MARGIN, y=46 + 16 * line)
    return svg


def colour(label: int | None) -> str:
    return INK if label is None else COLOURS[label % len(COLOURS)]


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    element = SubElement(parent, tag)
    element.text = text
    _set(element, **attributes)
    return element


def as_text(svg: Element) -> str:
    return tostring(svg, encoding="unicode") + "\n"


def _set(element: Element, **attributes: object) -> None:
    element.attrib |= {name.replace("_", "-"): str(value) for name, value in attributes.items()}
