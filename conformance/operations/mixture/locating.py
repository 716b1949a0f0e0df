"""The stage at which an answer departs."""

from conformance.operations.mixture import TOLERANCE, MixtureAnswer
from conformance.operations.mixture.legality import ARRAYS, contradiction, renumbered, shape_fault
from conformance.operations.mixture.screening import PARTS
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import first_beyond, typed

LAST_STAGES = {
    "prediction": ("probabilities", "labels"),
    "stopping": ("lower_bound", "n_iter", "converged"),
    "criteria": ("bic", "aic"),
}


def locate(case: Case, reply: Answer) -> str:
    return located(case, reply)[0]


def located(case: Case, reply: Answer) -> tuple[str, str]:
    """The stage, and the reason if there is more to it than rounding."""
    answer, golden = typed(reply, MixtureAnswer), typed(case.expected, MixtureAnswer)

    def differs(*names: str) -> str | None:
        wanted = {name: golden[name] for name in names if name in golden}
        found = first_beyond(answer, wanted, case.tolerance or TOLERANCE)
        return str(found) if found else None

    if why := shape_fault(case, answer):
        return "maximisation" if why.startswith(ARRAYS[:3]) else "prediction", why
    if how := renumbered(case, answer):
        return "start", how
    in_parameters = differs(*ARRAYS[:3])
    if not in_parameters:
        found = ((stage, why) for stage, names in LAST_STAGES.items() if (why := differs(*names)))
        return next(found, ("maximisation", ""))
    if broken := contradiction(case, answer):
        return broken
    is_given = all(part in case.request for part in PARTS)
    if is_given and (why := differs("n_iter")):
        return "stopping", why
    if is_given and case.request["max_iter"] == 1 and not differs("lower_bound"):
        return "maximisation", f"the first E step is right, but {in_parameters}"
    return "start", f"the fit agrees with itself, as one from another start would: {in_parameters}"
