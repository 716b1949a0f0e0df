"""A case of a user's own may have several legal answers, which cannot be listed."""

from conformance.operations.spectral import FAMILY, OP, SpectralAnswer
from conformance.operations.spectral.legality import shape_fault
from conformance.operations.spectral.screening import is_robust
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import shaped
from conformance.protocol.grading import grade_fields, unless_accidental
from conformance.protocol.verdicts import Verdict


def _grade(case: Case, reply: Answer, labels: bool) -> Verdict:
    def is_surely_wrong() -> bool:
        answer = shaped(reply, SpectralAnswer).labels
        return bool(
            case.suite == "spectral" or shape_fault(case, answer) or is_robust(case.request)
        )

    return unless_accidental(
        grade_fields(FAMILY, FAMILY.operations[0], case, reply), is_surely_wrong
    )


GRADERS = {OP: _grade}
