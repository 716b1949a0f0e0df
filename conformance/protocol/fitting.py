"""What `fit` asks of an algorithm. A family's `fitting` part holds a subclass of `Fit` for each."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from conformance.protocol.case import Answer, Request, Tolerance
from conformance.protocol.distances import Floats
from conformance.protocol.operation import Operation
from conformance.text import counted, one_line

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

NOISE = -1
"""The label of a row that is in no cluster."""
MOST_SHOWN = 8
"""Of the columns or rows of a table in the summary."""


@dataclass(frozen=True)
class Data:
    """What was read from a user's file."""

    samples: Floats
    lines: list[int]
    """Each sample's row in the file."""
    names: list[str] | None
    features: list[str]
    notes: list[str]
    """Every choice made in reading, and everything left out."""
    classes: list[str] | None = None
    """Each sample's known class; empty where it has none."""
    standardized: bool = False

    def name_of(self, index: int) -> str:
        return (self.names and self.names[index]) or f"row {self.lines[index]}"


class Marks(NamedTuple):
    """What an algorithm adds to the scatter plot."""

    caption: str = ""
    centres: Floats | None = None
    rings: Mask | None = None
    """The rows to draw as rings, and not as dots."""
    neighbours: Ints | None = None
    """By row, those that it is joined to."""
    axes: Mapping[str, Floats] | None = None
    """By name, coordinates to draw in place of the features."""


class Fit(ABC):
    """One algorithm on a user's data. Its request and answer hold arrays in place of lists."""

    operation: ClassVar[Operation]
    reference: ClassVar[Mapping[str, Callable[..., Answer]]]
    options: ClassVar[tuple[str, ...]]
    """Those of `fit` that apply. Any other is refused."""
    count_option: ClassVar[str] = ""
    """The one that may be a range of cluster counts."""
    subject: ClassVar[str] = "the partition"
    """What another order of the rows may change."""
    runs_for_ties: ClassVar[int] = 0
    """How many more fits `ties` makes. They count towards whether compiling pays."""

    def __init__(self, data: Data, given: dict[str, Any]) -> None:
        """Raises ValueError, before any slow step, if the options do not suit the data."""
        self.data, self.given, self.samples = data, given, data.samples
        self.request = self.pose()

    def pose(self) -> Request:
        """The request, less its id."""
        fields = self.operation.completed({"samples": [], **self.given})
        return {"op": self.operation.name, **fields, "samples": self.samples}

    def solve(self, request: Request) -> Answer:
        fields = {name: value for name, value in request.items() if name != "op"}
        return self.reference[request["op"]](**fields)

    @cached_property
    def answer(self) -> Answer:
        return self.solve(self.request)

    def with_count(self, count: int) -> Self:
        return type(self)(self.data, self.given | {self.count_option: count})

    @property
    def labels(self) -> Ints | None:
        return self.answer.get("labels")

    @property
    def is_pairwise(self) -> bool:
        """Whether the file is a square matrix."""
        return "precomputed" in self.given.values()

    @property
    def steps(self) -> int:
        """About the work of a fit; by default, that of measuring from every sample to every other."""
        n, features = self.samples.shape
        return int(n * n * (4 if self.is_pairwise else features + 4))

    # The summary.

    def settings(self) -> str:
        fields = self.request.items()
        shown = (f"{name} {value}" for name, value in fields if name not in ("op", "samples"))
        return ", ".join([self.operation.name, *shown]) + ", standardised" * self.data.standardized

    def outcome(self) -> str:
        return counted(len({*self.answer["labels"].tolist()} - {NOISE}), "cluster")

    def details(self) -> list[str]:
        return []

    def by_feature(self, title: str, rows: Floats, first: int = 0) -> list[list[object]]:
        """A table of the first rows and features of a matrix such as the centres."""
        names = [one_line(name, 20) for name in self.data.features[:MOST_SHOWN]]
        more = ["..."] * (rows.shape[1] > MOST_SHOWN)
        shown = enumerate(rows[:MOST_SHOWN, :MOST_SHOWN].tolist(), first)
        body = [[number, *row, *more] for number, row in shown]
        last: list[list[object]] = [["..."] * len(body[0])] if len(rows) > MOST_SHOWN else []
        return [[title, *names, *more], *body, *last]

    @abstractmethod
    def ties(self) -> str:
        """How much of the answer was decided between equals."""

    def criteria(self) -> dict[str, float]:
        """Its own measures for choosing a count, beside the silhouette and the inertia."""
        return {}

    def columns(self) -> dict[str, Any]:
        """By name, a value for each row."""
        return {"label": self.labels}

    # Pictures.

    def marks(self) -> Marks:
        return Marks()

    def dendrogram(self, title: str, settings: str) -> str:
        """SVG, from an algorithm that has "dendrogram" among its `options`."""
        raise NotImplementedError

    # Another order of the rows.

    def reordered(self, order: Ints) -> Request:
        """With row `order[i]` in place `i`."""
        rows = np.ix_(order, order) if self.is_pairwise else order
        return self.request | {"samples": self.samples[rows]}

    def changed(self, order: Ints, other: Answer) -> Mask:
        """By place in `order`, whether the answer to the reordered request differs for that row."""
        return changed_cluster(self.answer["labels"][order], other["labels"])

    # A saved case. Here `request` is as it is sent.

    def tolerance(self, request: Request) -> Tolerance | None:
        return None

    @abstractmethod
    def accident(self, request: Request) -> str | None:
        """Why a faithful port may give another answer, and what `check` then makes of it."""

    def scikit_bytes(self) -> int:
        """What scikit-learn would hold, where that is far more than the samples."""
        return 0


def changed_cluster(before: Ints, after: Ints) -> Mask:
    """Clusters are paired off, by most overlap and then least size. A row outside has changed."""
    partners, taken = {NOISE: NOISE}, {NOISE}
    olds, news = Counter(before.tolist()), Counter(after.tolist())
    overlaps = Counter(zip(before.tolist(), after.tolist(), strict=True))
    for old, new in sorted(overlaps, key=lambda p: (-overlaps[p], olds[p[0]] + news[p[1]])):
        if old not in partners and new not in taken:
            partners[old] = new
            taken.add(new)
    return np.asarray(np.array([partners.get(old, NOISE - 1) for old in before.tolist()]) != after)
