"""Further requests to a port, for the faults that no single answer shows."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

import msgspec

from conformance.operations import OPERATIONS, family_of, has_answer
from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.comparison import typed
from conformance.protocol.verdicts import Grade, MalformedReplyError
from conformance.runner.adapter import Adapter, GaveUpError, Outcome, Reply
from conformance.text import one_line


class _UnansweredError(Exception):
    pass


def follow_up(adapter: Adapter, cases: Sequence[Case]) -> Iterator[tuple[Case, Grade, str]]:
    """The cases that the answers show to be wrong or leave undecided, each with the reason."""
    groups = grouped_requests(cases)
    outcomes: dict[str, Outcome] = {}
    if everything := [request for requests, _ in groups for request in requests]:
        with suppress(GaveUpError), closing(adapter.answer(everything)) as coming:
            for outcome in coming:
                outcomes[outcome.id] = outcome
    for requests, members in groups:
        seek = family_of(requests[0]).follow_ups[members[0].request["op"]].fault
        try:
            answers = [_answer(request, outcomes.get(request["id"])) for request in requests]
            grade, reason = Grade.WRONG, seek(requests, answers)
        except (_UnansweredError, MalformedReplyError) as error:
            grade = Grade.UNDECIDED
            reason = f"legal, but a follow-up request of the same kind got no answer: {error}"
        if reason:
            yield from ((case, grade, one_line(reason)) for case in members)


def grouped_requests(cases: Sequence[Case]) -> list[tuple[list[Request], list[Case]]]:
    """Each distinct list of requests, now with ids, and the cases that it speaks for."""
    groups: dict[bytes, tuple[list[Request], list[Case]]] = {}
    for case in cases:
        asking = family_of(case.request).follow_ups.get(case.request["op"])
        if requests := asking.requests(case) if asking else []:
            key = msgspec.json.encode([case.request["op"], requests])
            if key not in groups:
                named = [{"id": f"{case.id}#{n}"} | one for n, one in enumerate(requests, 1)]
                groups[key] = named, []
            groups[key][1].append(case)
    return list(groups.values())


def _answer(request: Request, outcome: Outcome | None) -> Answer:
    if not isinstance(outcome, Reply):
        raise _UnansweredError(outcome.reason if outcome else "the adapter failed too often")
    if not has_answer(request, outcome.fields):
        raise _UnansweredError(outcome.fields.get("error") or outcome.fields.get("unsupported"))
    return typed(outcome.fields, OPERATIONS[request["op"]].answer_type)
