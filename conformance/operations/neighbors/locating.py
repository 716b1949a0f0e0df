"""The stage at which an answer departs."""

from conformance.operations.neighbors import NeighborsReply
from conformance.operations.neighbors.legality import find_faults
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.verdicts import UndecidedError


def locate(case: Case, reply: Answer) -> str:
    """A legal answer that does not pass has distances whose last bits differ."""
    try:
        return next((f.stage for f in find_faults(case, typed(reply, NeighborsReply))), "edges")
    except UndecidedError:
        return "selection"
