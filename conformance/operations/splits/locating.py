"""The stage at which a split departs."""

from conformance.operations import OPERATIONS
from conformance.operations.splits.legality.answers import first_fault
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed


def locate(case: Case, reply: Answer) -> str:
    """An answer without a fault of its own differs in its draws, or ignores its seed."""
    fault = first_fault(case, typed(reply, OPERATIONS[case.request["op"]].answer_type))
    return fault.stage if fault else "shuffling"
