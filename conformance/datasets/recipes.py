"""Drawing a request choice by choice, so that its id and its note say what was chosen."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any, TypeVar

from conformance.datasets.weights import WEIGHTS, weights_of
from conformance.protocol.case import Draft, Request, Tolerance, size_of
from conformance.protocol.draws import Draws, SeededDraws

Value = TypeVar("Value")

SIZES = (3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 24, 33, 40, 6, 9, 12, 17, 135, 5, 8, 11, 270)
"""Mostly short enough to read, and past each length at which a sort or a sum changes method."""


@dataclass
class Recipe:
    draws: Draws
    fields: dict[str, Any] = field(default_factory=dict)
    dataset: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def one_in(self, chances: int) -> bool:
        return self.draws.between(1, chances) == 1

    def describe(self, name: str, note: str) -> None:
        self.dataset.append(name)
        self.notes.append(note)

    def kind(self, kinds: Mapping[str, tuple[str, Value]]) -> Value:
        """One of the named kinds of data, each of which comes with its note."""
        name = self.draws.choice(list(kinds))
        self.describe(name, kinds[name][0])
        return kinds[name][1]

    def option(self, name: str, value: Any, in_id: str = "") -> None:
        self.fields[name] = value
        self.options.append(in_id or value.replace("_", "-"))

    def maybe_weights(self, n: int) -> None:
        if self.one_in(3):
            kind = self.draws.choice(list(WEIGHTS))
            self.option("sample_weight", weights_of(self.draws, kind, n), kind)
            self.notes.append(WEIGHTS[kind][0])


Fill = Callable[[Recipe, int], None]
"""Makes the choices for a request of about so many samples."""
ToleranceOf = Callable[[Request], Tolerance | None]


def drawn_drafts(
    recipes: Mapping[str, Fill], draws: Draws, tolerance_of: ToleranceOf = lambda request: None
) -> Iterator[Draft]:
    """Each operation in turn, without end."""
    for turn, op in enumerate(cycle(recipes)):
        n = draws.between(1, draws.choice((6, 12, 12, 40, 40, 300)))
        yield _draft(op, recipes[op], tolerance_of, draws, n, turn)


def numbered_drafts(
    op: str, fill: Fill, count: int, tolerance_of: ToleranceOf = lambda request: None
) -> Iterator[Draft]:
    """Each has its own seed, so that more can be added without changing these."""
    for number, n in zip(range(count), cycle(SIZES)):
        yield _draft(op, fill, tolerance_of, SeededDraws(f"{op}-{number}"), n, number)


def _draft(
    op: str, fill: Fill, tolerance_of: ToleranceOf, draws: Draws, n: int, number: int
) -> Draft:
    recipe = Recipe(draws)
    fill(recipe, n)
    dataset = "-".join([*recipe.dataset, f"{size_of(recipe.fields)}.{number}"])
    name = f"{op}/{dataset}/{'-'.join(recipe.options) or 'default'}"
    request = {"id": name, "op": op} | recipe.fields
    return Draft(request, " ".join(recipe.notes), tolerance_of(request))
