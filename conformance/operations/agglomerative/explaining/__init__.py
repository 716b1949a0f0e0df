"""The reference's steps on one case, and where and why a port leaves them."""

from collections.abc import Iterable

from conformance.operations.agglomerative.explaining.first_departure import find_departure
from conformance.operations.agglomerative.explaining.trace import describe_trace, trace_of
from conformance.operations.agglomerative.explaining.wording import describe_difference
from conformance.protocol.case import Case


def steps(case: Case) -> Iterable[str]:
    return describe_trace(case, trace_of(case.request))


difference, departure = describe_difference, find_departure
