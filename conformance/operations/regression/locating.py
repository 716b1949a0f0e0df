"""The stage at which an answer departs, as far as that one answer shows."""

from conformance.operations.regression import SHARES
from conformance.operations.regression.screening import outputs_of
from conformance.protocol.case import Answer, Case


def locate(case: Case, answer: Answer) -> str:
    outputs = outputs_of(case.request)
    if isinstance(answer.get("value"), list) != isinstance(case.expected["value"], list):
        return "outputs"
    if case.request["op"] in SHARES and any(len(set(true)) == 1 for true, _, _ in outputs):
        return "constant-truth"
    is_averaged = len(outputs) > 1 and case.request.get("multioutput") != "raw_values"
    return "outputs" if is_averaged else "formulas"
