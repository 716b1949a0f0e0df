"""At a loose `tol`, no level asks a port to stop where scikit-learn's solver happens to."""

from msgspec.structs import replace

from conformance.operations import OPERATIONS
from conformance.operations.linear import FAMILY
from conformance.operations.linear.legality.objectives import ITERATED
from conformance.protocol.case import Answer, Case
from conformance.protocol.grading import grade_fields
from conformance.protocol.verdicts import Grade, Verdict


def _grade(case: Case, reply: Answer, labels: bool) -> Verdict:
    verdict = grade_fields(FAMILY, OPERATIONS[case.request["op"]], case, reply)
    is_loose = float(case.request.get("tol", 0)) > ITERATED
    return replace(verdict, accidental=is_loose and verdict.grade == Grade.VALID)


GRADERS = {operation.name: _grade for operation in FAMILY.operations}
