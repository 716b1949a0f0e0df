"""A fit as a case: the reference's answer, confirmed by the installed scikit-learn where it can be."""

import re
from importlib.metadata import version
from pathlib import PurePath

import msgspec
import numpy as np

from conformance.errors import CannotJudgeError
from conformance.operations import judge
from conformance.own_data.fitting import Fit
from conformance.own_data.problem import Problem
from conformance.own_data.summary import describe_settings, describe_ties
from conformance.protocol.case import Case, Request
from conformance.protocol.comparison import digest_of
from conformance.protocol.verdicts import Grade

CROSS_CHECK_ROWS = 5_000
"""scikit-learn holds every distance twice, which is 200 MB here."""
EXACT_WHOLE = 2**53


def as_case(fit: Fit, cross_check: bool | None) -> Case:
    case = Case(
        request=_request(fit),
        expected=fit.answer,
        tolerance=fit.tolerance if _has_accidental_bits(fit.problem) else None,
        note=f"{fit.name}: {describe_settings(fit.settings)}; {describe_ties(fit.ties, fit.answer)}",
    )
    if cross_check is None:
        cross_check = case.size <= CROSS_CHECK_ROWS
    verdict = _cross_check(case) if cross_check else "not compared with scikit-learn"
    source = f"the reference of lodestar-ref {version('lodestar-ref')}; {verdict}"
    return msgspec.structs.replace(case, source=source)


def fairness_warning(fit: Fit, case: Case) -> str | None:
    if case.tolerance is None or (fit.ties.complete and not fit.ties.rows):
        return None
    return (
        f"this case {'has' if fit.ties.rows else 'may have'} ties, and under a graph the last bits "
        "that break them differ between builds, so a faithful port can give another tree; check it "
        "with --level valid"
    )


def _request(fit: Fit) -> Request:
    problem = fit.problem
    body = problem.fields()
    body["samples"] = [list(map(_spelled, row.tolist())) for row in problem.samples]
    if problem.edges is not None:
        body["connectivity"] = problem.edges.tolist()
    stem = re.sub("[^a-z0-9]+", "-", PurePath(fit.name).stem.lower())[:40].strip("-") or "data"
    return {"id": f"{problem.linkage}/{stem}/{digest_of(body)}", **body}


def _spelled(value: float) -> float:
    """The protocol writes whole values without a fraction. A negative zero keeps its sign."""
    whole = value.is_integer() and abs(value) < EXACT_WHOLE and (value or str(value) == "0.0")
    return int(value) if whole else value


def _has_accidental_bits(problem: Problem) -> bool:
    """Edge lengths are vectorised sums, whose order is harmless only while they are exact."""
    if problem.edges is None or problem.metric == "precomputed":
        return False
    samples = problem.samples
    small = 2 * abs(samples).max() < (EXACT_WHOLE / samples.shape[1]) ** 0.5
    return problem.metric == "cosine" or not (small and (samples == np.rint(samples)).all())


def _cross_check(case: Case) -> str:
    """What scikit-learn makes of the case. A difference that its build does not explain is refused."""
    import psutil

    from conformance.standalone import probe, scikit

    holds_distances = "connectivity" not in case.request and case.request["linkage"] != "single"
    if holds_distances and 8 * case.size**2 > psutil.virtual_memory().available:
        raise CannotJudgeError(
            f"scikit-learn needs {8 * case.size**2 / 1e9:,.1f} GB for this; give --no-cross-check"
        )
    verdict, build = judge(case, scikit.answer(case.request)), probe.describe()
    name = "scikit-learn {sklearn} (scipy {scipy}, numpy {numpy}, {platform})".format(**build)
    if verdict.grade == Grade.EXACT:
        return f"{name} gives the same answer to the bit"
    if case.tolerance and verdict.grade == Grade.CLOSE:
        return f"{name} gives the same answer within the tolerance"
    if verdict.grade in (Grade.CLOSE, Grade.EQUIVALENT, Grade.VALID):
        if build["fused"]:
            return f"{name} fuses its arithmetic, and its answer grades {verdict.grade}"
        if case.tolerance:
            return f"{name} breaks a tie another way, and its answer grades {verdict.grade}"
    raise CannotJudgeError(
        f"{name} does not confirm the reference's answer ({verdict.grade}: {verdict.reason}), so "
        "nothing was written; --no-cross-check keeps the reference's"
    )
