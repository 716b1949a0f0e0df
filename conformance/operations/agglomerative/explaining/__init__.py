"""The reference's steps on one case, and where and why a port leaves them."""

from collections.abc import Iterable

from conformance.operations.agglomerative.explaining.first_departure import find_departure
from conformance.operations.agglomerative.explaining.trace import describe_trace, trace_of
from conformance.operations.agglomerative.explaining.wording import describe_difference
from conformance.protocol.case import Answer, Case, Request


def steps(case: Case) -> Iterable[str]:
    return describe_trace(case, trace_of(case.request))


def departure(request: Request, expected: Answer, answer: Answer) -> dict[str, object] | None:
    found = find_departure(request, expected, answer)
    return found._asdict() if found else None


difference = describe_difference
