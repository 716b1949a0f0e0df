"""The stage at which a score departs: that of its formula, since one number tells no more."""

from conformance.protocol.case import Answer, Case


def locate(case: Case, answer: Answer) -> str:
    if "samples" in case.request:
        return "samples"
    return (
        "pairs"
        if "rand" in case.request["op"] or "mallows" in case.request["op"]
        else "information"
    )
