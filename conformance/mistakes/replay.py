"""The answer that a port would give if it made certain mistakes and no others."""

from collections.abc import Sequence

import numpy as np

from conformance.operations import family_of, trusted_answer
from conformance.protocol.case import Answer, Request
from conformance.protocol.mistake import Mistake, printed
from conformance.protocol.substitution import replaced

CRASHED: Answer = {"crashed": True}
LARGEST_REPLAY = 500
"""Mistakes run as plain code, so diagnosis and `explain` do not go through a larger case again."""


class FaultyReference:
    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        self._mistakes = mistakes

    def answer(self, request: Request, earlier: Answer | None = None) -> Answer:
        """The family may take the first stages from an `earlier` answer."""
        # Of two replacements of one step, the later is reached first, so it must call the other.
        ordered = sorted(self._mistakes, key=_calls_its_step)
        own = [(mistake.step, mistake.replacement) for mistake in ordered]
        guards = family_of(request).guards(self._mistakes, earlier)
        try:
            with np.errstate(all="ignore"), replaced([*own, *guards]):
                answer = trusted_answer(request)
            return as_printed(answer, self._mistakes)
        except (ArithmeticError, LookupError, RecursionError):
            return CRASHED


def _calls_its_step(mistake: Mistake) -> bool:
    code = getattr(getattr(mistake.replacement, "func", mistake.replacement), "__code__", None)
    return code is not None and mistake.step.__name__ in code.co_names


def as_printed(answer: Answer, mistakes: Sequence[Mistake]) -> Answer:
    for mistake in mistakes if answer.keys().isdisjoint(("error", *CRASHED)) else ():
        if mistake.step is printed:
            with np.errstate(all="ignore"):
                answer = mistake.replacement(answer)
    return answer
