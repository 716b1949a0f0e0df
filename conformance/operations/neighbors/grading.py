"""No level asks a port to copy scikit-learn's choice among equally near samples, or its order."""

from msgspec.structs import replace

from conformance.operations.neighbors import FAMILY, OP, NeighborsReply
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import mismatches, typed, ulp_gap
from conformance.protocol.grading import grade_fields
from conformance.protocol.verdicts import Checks, Grade, Verdict
from conformance.text import counted


def _grade(case: Case, reply: Answer, labels: bool) -> Verdict:
    verdict = grade_fields(FAMILY, FAMILY.operations[0], case, reply)
    if verdict.grade not in (Grade.EQUIVALENT, Grade.VALID):
        return verdict
    ulps = ulp_gap(list(mismatches(_sorted_values(reply), _sorted_values(case.expected))))
    how = verdict.reason if verdict.grade == Grade.EQUIVALENT else "other, equally near neighbours"
    reason = how + f", with distances off by up to {counted(ulps, 'ulp')}" * bool(ulps)
    accidental = not ulps or case.tolerance is not None
    return replace(verdict, reason=reason, checks=Checks(ulps=ulps), accidental=accidental)


def _sorted_values(answer: Answer) -> Answer:
    return {"data": [sorted(map(float, row)) for row in typed(answer, NeighborsReply)["data"]]}


GRADERS = {OP: _grade}
