"""Cases as a port that computes in float32 is judged on them."""

from collections import defaultdict
from typing import Any

import msgspec

from conformance.cases.patterns import Exclusion
from conformance.operations import OPERATIONS, family_of, judge, trusted_answer
from conformance.protocol.case import Case, Request, Tolerance
from conformance.protocol.comparison import leaves
from conformance.protocol.single import rounded
from conformance.protocol.verdicts import Grade

SMALLEST, LARGEST = 1e-15, 1e15
"""Between these, sums of squares stay well inside the range of float32."""

RANGE = "float32 cannot hold their values, or the squares of those"
INPUT = "rounding their input to float32 changes the question"
MARGINS = "float32 cannot resolve their ties, margins or cancellation"


def in_single_precision(cases: list[Case]) -> tuple[list[Case], list[tuple[Exclusion, list[Case]]]]:
    """Those that float32 can hold, with tolerances to fit, and the others by reason."""
    kept, left_out = [], defaultdict[str, list[Case]](list)
    for case in cases:
        fitted = _fitted(case)
        if isinstance(fitted, str):
            left_out[fitted].append(case)
        else:
            kept.append(fitted)
    return kept, [(Exclusion((), reason), hit) for reason, hit in left_out.items()]


def _fitted(case: Case) -> Case | str:
    """Or why it is left out."""
    doubles = _doubles(case.request)
    if not all(v == 0 or SMALLEST < abs(v) < LARGEST for field in doubles.values() for v in field):
        return RANGE
    inexact = [name for name, field in doubles.items() if any(rounded(v) != v for v in field)]
    if any(len(set(map(rounded, doubles[name]))) < len(doubles[name]) for name in inexact):
        return INPUT
    case = msgspec.structs.replace(case, precision="single")
    if "error" not in case.expected:
        family = family_of(case.request)
        case = msgspec.structs.replace(case, request=family.single_request(case.request))
        tolerance = family.single_tolerance(case)
        if tolerance is None:
            return MARGINS
        case = msgspec.structs.replace(case, tolerance=tolerance)
    changes = {name: _rounded(case.request[name]) for name in inexact}
    return INPUT if changes and not _survives(case, case.request | changes) else case


def _doubles(request: Request) -> dict[str, set[float]]:
    """By field, its finite doubles. Labels, counts and seeds are integers in any port."""
    given = {name: value for name, value in request.items() if value is not None}
    typed = msgspec.to_builtins(msgspec.convert(given, OPERATIONS[request["op"]].request_type))
    return {
        name: {v for v in leaves(typed[name]) if type(v) is float}
        for name in given
        if name in typed
    }


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _rounded(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return rounded(value) if type(value) in (int, float) and rounded(value) != value else value


def _survives(case: Case, request: Request) -> bool:
    """Whether the rounded request has the same answer, within half of the tolerance."""
    if tolerance := case.tolerance:
        half = Tolerance(tolerance.relative / 2, tolerance.absolute / 2)
        case = msgspec.structs.replace(case, tolerance=half)
    verdict = judge(case, trusted_answer(request))
    return verdict.accidental or verdict.grade.at_least(Grade.CLOSE)
