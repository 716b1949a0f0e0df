"""As by default, except that a user's case that rests on an accident never shows a port wrong."""

from conformance.operations import OPERATIONS
from conformance.operations.search import FAMILY, RANKS, SEARCHES
from conformance.operations.search.screening import is_robust
from conformance.protocol.case import Answer, Case
from conformance.protocol.grading import grade_fields, unless_accidental
from conformance.protocol.verdicts import Verdict


def _grade(case: Case, reply: Answer, labels: bool) -> Verdict:
    verdict = grade_fields(FAMILY, OPERATIONS[case.request["op"]], case, reply)
    return unless_accidental(verdict, lambda: is_robust(case.request))


GRADERS = dict.fromkeys((RANKS, *SEARCHES), _grade)
