"""Matching what an adapter prints to the requests that it was sent."""

from collections.abc import Iterable, Iterator, Sequence

from conformance.operations import OPERATIONS
from conformance.protocol.case import Request
from conformance.runner.adapter import Failure, Outcome, Reply
from conformance.text import one_line

REPLY_FIELDS = {"error", "unsupported"}.union(
    *(o.answer_type.__struct_fields__ for o in OPERATIONS.values())
)


class Inbox:
    def __init__(self, batch: Sequence[Request]) -> None:
        self._asked = {request["id"]: request for request in batch}
        self.pending = dict(self._asked)
        self.stray = ""
        self._empty: set[str] = set()

    def sort(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        for outcome in outcomes:
            if outcome.id not in self._asked:
                unknown = f"it sent a reply with the unknown id {one_line(outcome.id, 80)!r}"
                self.stray = self.stray or unknown
            elif isinstance(outcome, Reply) and self._is_empty(outcome):
                self._empty.add(outcome.id)
            elif self.pending.pop(outcome.id, None) is not None:
                yield outcome
            else:
                yield Failure(outcome.id, "answered more than once")

    def empty_replies(self) -> Iterator[Outcome]:
        """After a clean exit, a line without an answer that nothing followed was the reply after all."""
        for case_id in [case_id for case_id in self.pending if case_id in self._empty]:
            del self.pending[case_id]
            yield Reply(case_id, {})

    def _is_empty(self, reply: Reply) -> bool:
        """It names a case but does not answer it: perhaps a log line, or the request echoed."""
        return REPLY_FIELDS.isdisjoint(reply.fields) or reply.fields == self._asked[reply.id]
