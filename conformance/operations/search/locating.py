"""The stage at which a search departs."""

from conformance.operations import OPERATIONS
from conformance.operations.search import RANKS, SOLVING
from conformance.operations.search.legality import choosing_stage, faults
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import mismatches, typed


def locate(case: Case, reply: Answer) -> str:
    """Other candidates come first, even if they are legal, since all that follows rests on them."""
    answer = typed(reply, OPERATIONS[case.request["op"]].answer_type)
    differing = {one.field for one in mismatches(answer, case.expected) if not one.within(SOLVING)}
    if "params" in differing:
        return choosing_stage(case)
    if stage := next((stage for stage, _ in faults(case, answer)), None):
        return stage
    return "ranking" if differing or case.request["op"] == RANKS else choosing_stage(case)
