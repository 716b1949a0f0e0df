"""The stage at which an answer departs."""

import numpy as np

from conformance.operations.pca import PcaAnswer
from conformance.operations.pca.legality import departure, other_signs
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed


def locate(case: Case, reply: Answer) -> str:
    return located(case, reply)[0]


def located(case: Case, reply: Answer) -> tuple[str, str]:
    """The stage, and the reason if there is more to it than rounding."""
    answer = typed(reply, PcaAnswer)
    if how := other_signs(case, answer):
        return "signs", how
    with np.errstate(all="ignore"):
        return departure(case, answer) or ("axes", "")
