"""A case of a user's own may have several legal answers, which cannot be listed."""

from conformance.operations.mixture import FAMILY, OP, MixtureAnswer
from conformance.operations.mixture.legality import contradiction, shape_fault
from conformance.operations.mixture.screening import tolerance_for
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.grading import grade_fields, unless_accidental
from conformance.protocol.verdicts import Verdict


def _grade(case: Case, reply: Answer, labels: bool) -> Verdict:
    def is_surely_wrong() -> bool:
        if case.suite == "mixture":
            return True
        answer = typed(reply, MixtureAnswer)
        broken = shape_fault(case, answer) or contradiction(case, answer)
        return bool(broken or tolerance_for(case.request))

    return unless_accidental(
        grade_fields(FAMILY, FAMILY.operations[0], case, reply), is_surely_wrong
    )


GRADERS = {OP: _grade}
