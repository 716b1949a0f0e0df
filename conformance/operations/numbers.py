"""Grading answers that are plain numbers: scores and scaled samples."""

from collections.abc import Sequence
from math import isfinite

from conformance.cases.model import Case, Tolerance
from conformance.operations.operation import digest_of
from conformance.verdicts import Checks, Grade, MalformedReplyError, Verdict, largest_ulp_gap

CLOSE = Tolerance(relative=1e-12, absolute=0.0)
"""For cases that state none."""


def grade_numbers(case: Case, values: Sequence[float], expected: Sequence[float]) -> Verdict:
    if not all(map(isfinite, values)):
        raise MalformedReplyError("a value is not finite")
    checks, digest = Checks(ulps=largest_ulp_gap(values, expected)), digest_of(values)
    if checks.ulps == 0:
        return Verdict(Grade.EXACT, "", checks, digest)
    for value, wanted in zip(values, expected, strict=True):
        if not (case.tolerance or CLOSE).allows(value, wanted):
            return Verdict(Grade.WRONG, f"got {value!r}, expected {wanted!r}", checks, digest)
    return Verdict(Grade.CLOSE, f"off by up to {checks.ulps:,} ulps", checks, digest)
