"""What a mistake is, and how a family declares one."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any

from conformance.protocol.case import Answer
from conformance.protocol.substitution import Function, Step, check_replaceable

Replacement = tuple[Step, Step]
Axes = Mapping[str, Mapping[str, Any]]

GENERATED = "Generated"
"""The topic of a family's `variants`."""
SHOWN = "Shown"
"""The topic of a mistake that a port's answers show directly, and that is never replayed."""
_FILLERS = {"a", "an", "the", "is", "are", "its", "their", "that"}


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str
    topic: str
    suite: str
    """The suite that must catch it; none for a generated one."""
    stage: str
    only: tuple[str, ...]
    """The groups that it can affect, such as linkages or operations; empty for all of its family."""
    step: Step
    replacement: Step
    cause: str
    fix: str
    slowness: float = 1
    """What it costs for each pair of samples, beside the reference."""
    sizes: range = range(2**63)
    """Of the cases in which it is made."""

    def affects(self, group: str) -> bool:
        return not self.only or group in self.only


@dataclass(frozen=True)
class Topic:
    """A section of the catalogue. Decorate a replacement with it; the name is the function's."""

    title: str
    suite: str
    stage: str
    mistakes: list[Mistake] = field(default_factory=list)

    def __call__(
        self, step: Step, cause: str, fix: str, *only: str, stage: str = "", suite: str = ""
    ) -> Callable[[Function], Function]:
        check_replaceable(step)

        def declare(replacement: Function) -> Function:
            name = replacement.__name__.replace("_", "-")
            scope = suite or self.suite, stage or self.stage, only
            self.mistakes.append(Mistake(name, self.title, *scope, step, replacement, cause, fix))
            return replacement

        return declare


@dataclass(frozen=True)
class Variety:
    """Makes generated mistakes. Each is named after the first sentence of its cause, so several
    that differ only in a detail share a name."""

    stage: str
    fix: str

    def __call__(
        self, step: Step, replacement: Step, cause: str, *only: str, slowness: float = 3
    ) -> Mistake:
        scope = "", self.stage, only
        return Mistake(
            _name_of(cause), GENERATED, *scope, step, replacement, cause, self.fix, slowness
        )


def shown_mistake(stage: str, cause: str, fix: str) -> Mistake:
    return Mistake(_name_of(cause), SHOWN, "", stage, (), printed, printed, cause, fix)


def _name_of(cause: str) -> str:
    headline = cause.partition(". ")[0].lower().replace("'s", "")
    spelt = headline.replace(" + ", " plus ").replace(" - ", " minus ").replace(" * ", " times ")
    return "-".join(word for word in re.findall(r"\w+", spelt) if word not in _FILLERS)


def departures(axes: Axes, *counts: int) -> Iterator[tuple[str, list[Any]]]:
    """Every choice of a rule on each axis that departs, on so many axes, from their first rules.

    An axis's key and a rule's make a clause, and the cause is those of the rules that depart.
    """
    specified = {subject: next(iter(rules)) for subject, rules in axes.items()}
    for count in counts:
        for subjects in combinations(axes, count):
            for others in product(*(list(axes[subject])[1:] for subject in subjects)):
                changed = dict(zip(subjects, others, strict=True))
                cause = ", and ".join(map(" ".join, changed.items()))
                rules = [axes[subject][key] for subject, key in (specified | changed).items()]
                yield f"{cause[0].upper()}{cause[1:]}.", rules


def printed(answer: Answer) -> Answer:
    """The last step, which the reference does without loss: writing the answer out."""
    return answer
