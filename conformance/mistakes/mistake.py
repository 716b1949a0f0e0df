"""What a mistake is, and how the catalogue's modules declare one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum

from conformance.cases.model import Answer
from conformance.mistakes.substitution import Function, Step


class Stage(Enum):
    """The part of an answer that a mistake shows in. Each is diagnosed on its own."""

    INPUT = "which inputs get an answer"
    RESULT = "the tree, or the value"
    LABELS = "the labels"
    PRINTING = "how the tree is written out"


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str
    topic: str
    suite: str
    """The suite that must catch it."""
    stage: Stage
    only: tuple[str, ...]
    """The linkages or operations that it can affect; empty for all."""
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
    suite: str = "core"
    stage: Stage = Stage.RESULT
    mistakes: list[Mistake] = field(default_factory=list)

    def __call__(
        self,
        step: Step,
        cause: str,
        fix: str,
        *only: str,
        stage: Stage | None = None,
        suite: str = "",
    ) -> Callable[[Function], Function]:
        def declare(replacement: Function) -> Function:
            name = replacement.__name__.replace("_", "-")
            scope = suite or self.suite, stage or self.stage, only
            self.mistakes.append(Mistake(name, self.title, *scope, step, replacement, cause, fix))
            return replacement

        return declare


def printed(answer: Answer) -> Answer:
    """The last step, which the reference does without loss: writing the answer out."""
    return answer


CHAINED = ("ward", "complete", "average")
