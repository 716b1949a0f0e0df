"""The grade of an answer to good input, for an operation that has no grader of its own."""

from collections.abc import Callable

import msgspec

from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import Mismatch, digest_of, leaves, mismatches, typed, ulp_gap
from conformance.protocol.family import Family
from conformance.protocol.operation import Operation
from conformance.protocol.verdicts import (
    Checks,
    Grade,
    MalformedReplyError,
    UndecidedError,
    Verdict,
)
from conformance.text import counted, one_line


def grade_fields(family: Family, operation: Operation, case: Case, reply: Answer) -> Verdict:
    answer, golden = (typed(fields, operation.answer_type) for fields in (reply, case.expected))
    if missing := golden.keys() - answer.keys():
        raise MalformedReplyError(f"{min(missing)} is missing")
    found = list(mismatches(answer, golden))
    labels = answer["labels"] == golden["labels"] if "labels" in golden else None
    checks = Checks(ulps=ulp_gap(found), labels=labels)
    # Where the lengths are the golden ones, the values alone tell answers apart.
    reshaped = any(isinstance(one.got, list | dict) for one in found)
    digest = digest_of(answer if reshaped else [*leaves(answer)])
    if not found:
        return Verdict(Grade.EXACT, "", checks, digest)
    tolerance = case.tolerance or operation.tolerance
    first = next((one for one in found if not one.within(tolerance)), None)
    if first is None:
        why = f"off by up to {counted(checks.ulps or 0, 'ulp')}"
        return Verdict(Grade.CLOSE, why, checks, digest)
    grade, why = _by_legality(family, case, answer, first)
    return Verdict(grade, one_line(why), checks, digest)


def telling_mismatches(operation: Operation, case: Case, reply: Answer) -> list[Mismatch]:
    """Those that are beyond the tolerance, or else all."""
    sides = (typed(side, operation.answer_type) for side in (reply, case.expected))
    found = list(mismatches(*sides))
    return [one for one in found if not one.within(case.tolerance or operation.tolerance)] or found


def first_mismatch(operation: Operation, case: Case, reply: Answer) -> Mismatch | None:
    return next(iter(telling_mismatches(operation, case, reply)), None)


def unless_accidental(verdict: Verdict, has_one_answer: Callable[[], bool]) -> Verdict:
    """For an operation that knows an answer to be wrong only where screening leaves just one."""
    if verdict.grade != Grade.WRONG or has_one_answer():
        return verdict
    why = "rounding or an unseeded start decides this request, so another answer may be legal"
    return msgspec.structs.replace(
        verdict, grade=Grade.UNDECIDED, reason=f"{why}: {verdict.reason}"
    )


def _by_legality(family: Family, case: Case, answer: Answer, first: Mismatch) -> tuple[Grade, str]:
    op = case.request["op"]
    if op in family.equivalences and (how := family.equivalences[op](case, answer)):
        return Grade.EQUIVALENT, how
    if op not in family.faults:
        return Grade.WRONG, str(first)
    try:
        fault = family.faults[op](case, answer)
    except UndecidedError as error:
        return Grade.UNDECIDED, str(error)
    return (Grade.WRONG, fault) if fault else (Grade.VALID, f"another legal result: {first}")
