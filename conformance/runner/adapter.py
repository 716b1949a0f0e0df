"""Whatever is under test, as the runner sees it."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple, Protocol

from conformance.protocol.case import Answer, Request


class Reply(NamedTuple):
    id: str
    fields: Answer


class Failure(NamedTuple):
    """A crash, a time-out or a broken line. It overrules an earlier reply to the same request."""

    id: str
    reason: str
    stderr: str = ""


Outcome = Reply | Failure


class GaveUpError(Exception):
    """The adapter fails so often that going on would tell nothing more."""


class Adapter(Protocol):
    @property
    def notes(self) -> list[str]:
        """Oddities that no one case is to blame for."""

    def answer(self, requests: Sequence[Request]) -> Generator[Outcome]:
        """An outcome for every request, in any order, unless it raises GaveUpError."""


class FunctionAdapter:
    """A Python function from request to reply. An exception from it is a crash."""

    def __init__(self, function: Callable[[Request], Answer]) -> None:
        self._function = function
        self.notes: list[str] = []

    def answer(self, requests: Sequence[Request]) -> Generator[Outcome]:
        for request in requests:
            try:
                outcome: Outcome = Reply(request["id"], self._function(request))
            except Exception as error:
                outcome = Failure(request["id"], f"raised {type(error).__name__}: {error}")
            yield outcome
