"""A fit as a case: the reference's answer, confirmed by the installed scikit-learn where it can be."""

import re
from importlib.metadata import version
from pathlib import PurePath

import msgspec

from conformance.errors import CannotJudgeError
from conformance.operations import group_of, judge
from conformance.protocol.case import Case, Request
from conformance.protocol.comparison import digest_of
from conformance.protocol.fitting import Fit
from conformance.protocol.verdicts import Grade
from conformance.standalone.wire import to_wire

CROSS_CHECK_ROWS = 5_000
"""scikit-learn may hold every distance twice, which is 200 MB here."""
EXACT_WHOLE = 2**53


def as_case(fit: Fit, name: str, note: str, cross_check: bool | None) -> tuple[Case, str | None]:
    """The case, and a warning if its answer is partly an accident. Its note then holds that too."""
    request = _request(fit, name)
    accident = fit.accident(request)
    case = Case(
        request=request,
        expected=to_wire(fit.answer),
        tolerance=fit.tolerance(request),
        note="; ".join(filter(None, (note, accident))),
    )
    if cross_check is None:
        cross_check = case.size <= CROSS_CHECK_ROWS
    verdict = _cross_check(fit, case, accident) if cross_check else "not compared with scikit-learn"
    source = f"the reference of lodestar-ref {version('lodestar-ref')}; {verdict}"
    return msgspec.structs.replace(case, source=source), accident


def _request(fit: Fit, name: str) -> Request:
    body = to_wire(fit.request)
    body["samples"] = [list(map(_spelled, row)) for row in body["samples"]]
    stem = re.sub("[^a-z0-9]+", "-", PurePath(name).stem.lower())[:40].strip("-") or "data"
    return {"id": f"{group_of(body)}/{stem}/{digest_of(body)}", **body}


def _spelled(value: float) -> float:
    """The protocol writes whole values without a fraction. A negative zero keeps its sign."""
    whole = value.is_integer() and abs(value) < EXACT_WHOLE and (value or str(value) == "0.0")
    return int(value) if whole else value


def _cross_check(fit: Fit, case: Case, accident: str | None) -> str:
    """What scikit-learn makes of the case. One that it cannot pass is refused."""
    import psutil

    from conformance.standalone import probe, scikit

    if (needed := fit.scikit_bytes()) > psutil.virtual_memory().available:
        raise CannotJudgeError(
            f"scikit-learn needs {needed / 1e9:,.1f} GB for this; give --no-cross-check"
        )
    verdict, build = judge(case, scikit.answer(case.request)), probe.describe()
    name = "scikit-learn {sklearn} (scipy {scipy}, numpy {numpy}, {platform})".format(**build)
    if verdict.grade == Grade.EXACT:
        return f"{name} gives the same answer to the bit"
    if case.tolerance and verdict.grade == Grade.CLOSE:
        return f"{name} gives the same answer within the tolerance"
    if verdict.grade.at_least(Grade.VALID):
        if build["fused"]:
            return f"{name} fuses its arithmetic, and its answer grades {verdict.grade}"
        if case.tolerance or accident or verdict.accidental:
            return f"{name} breaks a tie another way, and its answer grades {verdict.grade}"
    raise CannotJudgeError(
        f"{name} does not confirm the reference's answer ({verdict.grade}: {verdict.reason}), so "
        "nothing was written; --no-cross-check keeps the reference's"
        + f". The likely cause: {accident}"
        * bool(accident)
    )
