"""An adapter that is a command: restart it when it fails, and blame the right case.

The first request without a reply need not be the culprit, because buffered replies die with their
process. So a case is blamed once it fails on its own.
"""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Self

from conformance.errors import CannotJudgeError
from conformance.operations import group_of
from conformance.protocol.case import Request
from conformance.runner.adapter import Failure, GaveUpError, Outcome
from conformance.runner.conversation import Conversation, Ending, Timeouts

FAILURES_IN_A_ROW = 20
"""After so many, other cases are sampled to see whether anything works."""
SLOW_FAILURES = 20
"""Time-outs and failures that do not recur, which cost the most to pin down."""


class CommandAdapter:
    def __init__(
        self,
        command: Sequence[str],
        timeouts: Timeouts | None = None,
        *,
        reuse: bool = False,
        folder: Path | None = None,
    ) -> None:
        if not command:
            raise CannotJudgeError(
                "name the adapter after --, as in: -- ./my-adapter, or as `command` in lodestar.toml"
            )
        self._conversation = Conversation(
            command, timeouts or Timeouts(), reuse=reuse, folder=folder
        )
        self._pending: dict[str, Request] = {}
        self._has_replied = False
        self._failures_in_a_row = self._slow_failures = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._conversation.close()

    @property
    def notes(self) -> list[str]:
        return [f"adapter: {text}" for text in self._conversation.oddities.values()]

    def answer(self, requests: Sequence[Request]) -> Generator[Outcome]:
        self._pending = {request["id"]: request for request in requests}
        self._failures_in_a_row = self._slow_failures = 0
        while self._pending:
            batch = list(self._pending.values())
            ending = yield from self._attempt(batch)
            if len(batch) > 1 and ending.unanswered:
                yield from self._isolate(ending, heard_any=len(ending.unanswered) < len(batch))
            if self._pending:
                yield from self._consider_giving_up(ending)

    def _attempt(self, batch: Sequence[Request]) -> Generator[Outcome, None, Ending]:
        """Ask, and if a lone request goes unanswered, blame it."""
        ending = yield from self._conversation.ask(batch)
        if len(ending.unanswered) < len(batch):
            self._has_replied, self._failures_in_a_row = True, 0
        elif len(batch) == 1:
            self._failures_in_a_row += 1
            self._slow_failures += ending.timed_out
            yield Failure(batch[0]["id"], ending.reason, ending.stderr)
        still_open = {request["id"] for request in ending.unanswered} if len(batch) > 1 else set()
        for request in batch:
            if request["id"] not in still_open:
                del self._pending[request["id"]]
        return ending

    def _isolate(self, ending: Ending, *, heard_any: bool) -> Generator[Outcome]:
        """Find a culprit among the unanswered: try the first, then halves of the rest."""
        first, *suspects = ending.unanswered
        if (yield from self._attempt([first])).unanswered:
            return
        while suspects:
            half = suspects[: (len(suspects) + 1) // 2]
            left = (yield from self._attempt(half)).unanswered
            if left and len(half) == 1:
                return
            suspects = left or suspects[len(half) :]
        # Silence from the start can be a slow adapter that replies only at the end. Anything else
        # was a real failure, which must not pass because no single case brings it about.
        if heard_any or not ending.timed_out:
            self._slow_failures += 1
            reason = f"{ending.reason}; it answers this case when started afresh"
            yield Failure(first["id"], reason, ending.stderr)

    def _consider_giving_up(self, ending: Ending) -> Generator[Outcome]:
        why = f"{ending.reason}\n{ending.stderr}".strip()
        if self._slow_failures >= SLOW_FAILURES:
            raise GaveUpError(f"the adapter hung or died at random {SLOW_FAILURES} times: {why}")
        if self._failures_in_a_row >= (FAILURES_IN_A_ROW if self._has_replied else 1):
            for request in _spread(list(self._pending.values())):
                if not (yield from self._attempt([request])).unanswered:
                    return
            if self._pending:
                raise GaveUpError(f"the adapter failed on every case that was tried: {why}")


def _spread(requests: list[Request]) -> list[Request]:
    """One request from the middle of each group."""
    groups: dict[str, list[Request]] = {}
    for request in requests:
        groups.setdefault(group_of(request), []).append(request)
    return [group[len(group) // 2] for group in groups.values()]
