"""Under a large offset, more is `close`: a sound running update of the mean loses digits there."""

from dataclasses import replace
from sys import float_info

from conformance.operations import OPERATIONS
from conformance.operations.regression import FAMILY, OF_SHARES, SHARES
from conformance.operations.regression.screening import outputs_of
from conformance.protocol.case import Answer, Case, Tolerance
from conformance.protocol.grading import grade_fields
from conformance.protocol.verdicts import Verdict

ROUNDINGS = 16
MOST_SLACK = 1e-6


def grade_share(case: Case, reply: Answer, labels: bool) -> Verdict:
    truths = (true for true, _, _ in outputs_of(case.request) if min(true) < max(true))
    gain = max((max(map(abs, true)) / (max(true) - min(true)) for true in truths), default=0)
    slack = min(max(ROUNDINGS * float_info.epsilon * gain, OF_SHARES.relative), MOST_SLACK)
    operation = replace(OPERATIONS[case.request["op"]], tolerance=Tolerance(slack, slack))
    return grade_fields(FAMILY, operation, case, reply)


GRADERS = dict.fromkeys(SHARES, grade_share)
