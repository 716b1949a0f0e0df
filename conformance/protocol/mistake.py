"""What a mistake is, and how a family declares one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from conformance.protocol.case import Answer
from conformance.protocol.substitution import Function, Step, check_replaceable

Replacement = tuple[Step, Step]

GENERATED = "Generated"
"""The topic of a family's `variants`."""


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str
    topic: str
    suite: str
    """The suite that must catch it."""
    stage: str
    only: tuple[str, ...]
    """The groups that it can affect, such as linkages or operations; empty for all of its family."""
    step: Step
    replacement: Step
    cause: str
    fix: str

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


def printed(answer: Answer) -> Answer:
    """The last step, which the reference does without loss: writing the answer out."""
    return answer
