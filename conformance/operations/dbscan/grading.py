"""In a case of a user's own, rounding may decide whether a sample is within eps."""

from conformance.operations.dbscan import FAMILY
from conformance.operations.dbscan.screening import has_one_answer
from conformance.protocol.case import Answer, Case
from conformance.protocol.grading import grade_fields, unless_accidental
from conformance.protocol.verdicts import Verdict


def _grade(case: Case, reply: Answer, labels: bool) -> Verdict:
    return unless_accidental(
        grade_fields(FAMILY, FAMILY.operations[0], case, reply),
        lambda: case.suite == "dbscan" or has_one_answer(case.request),
    )


GRADERS = {"dbscan": _grade}
