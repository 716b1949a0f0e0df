"""The families of operations, each found by its folder, and what the harness asks of any of them."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module

import msgspec

from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.family import REFUSALS, Family, Suite
from conformance.protocol.grading import grade_fields, telling_mismatches
from conformance.protocol.operation import Operation, UnknownFieldError
from conformance.protocol.verdicts import MALFORMED, Grade, MalformedReplyError, Verdict
from conformance.text import one_line

DEFAULT_SUITE = "core"


def _families() -> Iterator[Family]:
    for folder in pkgutil.iter_modules(__path__):
        yield import_module(f"{__name__}.{folder.name}").FAMILY


FAMILIES = tuple(sorted(_families(), key=lambda family: family.suites[0].name != DEFAULT_SUITE))
OPERATIONS: dict[str, Operation] = {o.name: o for family in FAMILIES for o in family.operations}
SUITES: dict[str, Suite] = {
    suite.name: suite
    for large in (False, True)
    for family in FAMILIES
    for suite in family.suites
    if suite.large == large
}
FAMILY_OF_OP = {o.name: family for family in FAMILIES for o in family.operations}
FAMILY_OF_SUITE = {suite.name: family for family in FAMILIES for suite in family.suites}
FAMILY_OF_GROUP = {group: family for family in FAMILIES for group in family.groups}


def family_of(request: Request) -> Family:
    return FAMILY_OF_OP[request["op"]]


def group_of(request: Request) -> str:
    """The row of a summary that a request belongs to."""
    return str(request.get(OPERATIONS[request["op"]].group_by, request["op"]))


def judge(case: Case, reply: Answer, *, labels: bool = True) -> Verdict:
    """Grade a reply. A field that is null counts as absent."""
    operation, family = OPERATIONS[case.request["op"]], family_of(case.request)
    answered = has_answer(case.request, reply)
    refusal, unsupported = reply.get("error"), reply.get("unsupported")
    if isinstance(unsupported, str) and (unsupported or not answered):
        return Verdict(Grade.UNSUPPORTED, one_line(unsupported))
    if isinstance(refusal, str) and not answered:
        if "error" in case.expected:
            return Verdict(Grade.EXACT, digest="refused")
        return Verdict(Grade.WRONG, f"refused good input: {one_line(refusal)}", digest="refused")
    if refusal or unsupported:
        return _malformed('"error" and "unsupported" take a string, in place of an answer')
    if null := _null_double(case, reply):
        why = 'which is how many JSON writers print NaN or infinity; the protocol has "NaN"'
        return Verdict(Grade.WRONG, f"{null} is null, {why}", digest="null")
    if not answered:
        return _malformed('it holds no answer, "error" or "unsupported"')
    if "error" in case.expected:
        return Verdict(Grade.WRONG, "answered input that must be refused", digest="answered")
    try:
        if grader := family.graders.get(operation.name):
            return grader(case, reply, labels)
        return grade_fields(family, operation, case, reply)
    except MalformedReplyError as error:
        return _malformed(str(error))


def has_answer(request: Request, reply: Answer) -> bool:
    fields = OPERATIONS[request["op"]].answer_type.__struct_fields__
    return any(reply.get(name) is not None for name in fields)


def is_malformed(case: Case, answer: Answer) -> bool:
    """Whatever `case` expects."""
    return judge(case.expecting(answer), answer).grade == Grade.ERROR


def stage_of(case: Case, reply: Answer) -> str:
    """Where a reply that does not pass departs, as far as that reply alone can tell."""
    family, operation = family_of(case.request), OPERATIONS[case.request["op"]]
    if "error" in case.expected or not has_answer(case.request, reply):
        return REFUSALS
    try:
        if family.locate:
            return family.locate(case, reply)
        fields = {one.field for one in telling_mismatches(operation, case, reply)}
    except MalformedReplyError:
        return REFUSALS
    return next((s for s in family.stages if fields & set(s.fields)), family.stages[0]).name


def reference_answer(request: Request) -> Answer:
    """The reference's reply, less the id. A field that is left out takes scikit-learn's default."""
    try:
        return trusted_answer(completed(request))
    except (UnknownFieldError, UnknownOperationError) as error:
        return {"unsupported": str(error)}
    except ValueError as error:
        return {"error": f"not a request: {error}"}


def trusted_answer(request: Request) -> Answer:
    """As `reference_answer`, for a request that is known to be complete."""
    from conformance.standalone.wire import arguments_of, to_wire  # It imports NumPy.

    try:
        return dict(to_wire(family_of(request).reference[request["op"]](**arguments_of(request))))
    except ValueError as error:
        return {"error": str(error)}


class UnknownOperationError(ValueError):
    pass


def completed(request: Request) -> Request:
    """With the default of each field that is left out. A ValueError if it breaks the protocol."""
    if not isinstance(request.get("op"), str):
        raise ValueError("op must be a string")
    if request["op"] not in OPERATIONS:
        raise UnknownOperationError(f"unknown op {request['op']!r}")
    return OPERATIONS[request["op"]].completed(request)


def checked_case(case: Case) -> Case:
    """With its request completed. A ValueError unless that and its answer are well formed."""
    if not isinstance(case.request.get("id"), str):
        raise ValueError("id must be a string")
    case = msgspec.structs.replace(case, request=completed(case.request))
    if "error" not in case.expected:
        operation = OPERATIONS[case.request["op"]]
        msgspec.convert(case.expected, operation.answer_type)
        if unknown := case.expected.keys() - {"id", *operation.answer_type.__struct_fields__}:
            raise ValueError(f"an answer to {operation.name} has no field {min(unknown)!r}")
        family_of(case.request).check_gradable(case.request)
    verdict = judge(case, case.expected)
    if verdict.grade != Grade.EXACT:
        raise ValueError(f"its expected answer is no answer: {verdict.reason}")
    return case


def needs_labels(case: Case) -> bool:
    """Whether the case means nothing under --no-labels."""
    operation = OPERATIONS[case.request["op"]]
    return "error" in case.expected and operation.refuses_only_labels(case.request)


def _null_double(case: Case, reply: Answer) -> str | None:
    for name, value in case.expected.items():
        if isinstance(value, float | str) and name != "error" and reply.get(name, 0) is None:
            return name
    return None


def _malformed(reason: str) -> Verdict:
    return Verdict(Grade.ERROR, MALFORMED + one_line(reason))
