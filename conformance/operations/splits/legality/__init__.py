"""What any generator may answer. It rests on the golden counts, which no seed changes."""

from conformance.operations.splits import FOLDS, SPLIT, STRATIFIED
from conformance.operations.splits.legality.answers import first_fault, reordered
from conformance.protocol.case import Answer, Case


def _fault(case: Case, answer: Answer) -> str | None:
    fault = first_fault(case, answer)
    return fault.why if fault else None


EQUIVALENCES = dict.fromkeys((SPLIT, FOLDS, STRATIFIED), reordered)
FAULTS = dict.fromkeys((SPLIT, FOLDS, STRATIFIED), _fault)
