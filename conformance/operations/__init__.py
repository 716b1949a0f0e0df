"""The operations of the protocol. Each keeps its cases and its way of judging in its own package."""

from typing import Any

import msgspec

from conformance.cases.model import Answer, Case, Request
from conformance.operations.agglomerative import AGGLOMERATIVE, refuses_only_the_cut
from conformance.operations.operation import Operation
from conformance.operations.scaling import SCALING
from conformance.operations.scores import CLUSTER_SCORES, LABEL_SCORES
from conformance.text import one_line
from conformance.verdicts import MALFORMED, Grade, MalformedReplyError, Verdict

OPERATIONS: tuple[Operation, ...] = (AGGLOMERATIVE, LABEL_SCORES, CLUSTER_SCORES, SCALING)
BY_NAME = {name: operation for operation in OPERATIONS for name in operation.names}


def judge(case: Case, reply: Answer, *, labels: bool = True) -> Verdict:
    """Grade a reply. A field that is null counts as absent."""
    operation = BY_NAME[case.request["op"]]
    answered = any(reply.get(name) is not None for name in operation.answer_type.__struct_fields__)
    refusal, unsupported = reply.get("error"), reply.get("unsupported")
    if isinstance(unsupported, str) and (unsupported or not answered):
        return Verdict(Grade.UNSUPPORTED, one_line(unsupported))
    if isinstance(refusal, str) and not answered:
        if "error" in case.expected:
            return Verdict(Grade.EXACT, digest="refused")
        return Verdict(Grade.WRONG, f"refused good input: {one_line(refusal)}", digest="refused")
    if refusal or unsupported:
        return _malformed('"error" and "unsupported" take a string, in place of an answer')
    if not answered:
        return _malformed('it holds no answer, "error" or "unsupported"')
    if "error" in case.expected:
        return Verdict(Grade.WRONG, "answered input that must be refused", digest="answered")
    try:
        return operation.grade(case, reply, labels)
    except MalformedReplyError as error:
        return _malformed(str(error))


def is_malformed(case: Case, answer: Answer) -> bool:
    """Whatever `case` expects."""
    return judge(case.expecting(answer), answer).grade == Grade.ERROR


def reference_answer(request: Request, reference: Any = None) -> Answer:
    """The reference's reply, less the id. `reference` can stand in for the `lodestar_ref` package."""
    import lodestar_ref

    if request.get("op") not in BY_NAME:
        return {"unsupported": f"unknown op {request.get('op')!r}"}
    try:
        return BY_NAME[request["op"]].reference(reference or lodestar_ref, request)
    except ValueError as error:
        return {"error": str(error)}


def check_request(request: Request) -> None:
    """Raise a ValueError unless `request` follows the protocol."""
    if not isinstance(request.get("op"), str) or request["op"] not in BY_NAME:
        raise ValueError(f"unknown op {request.get('op')!r}")
    msgspec.convert(request, BY_NAME[request["op"]].request_type)


def check_case(case: Case) -> None:
    """Raise a ValueError unless the request and its answer are well formed."""
    check_request(case.request)
    if "error" not in case.expected:
        operation = BY_NAME[case.request["op"]]
        msgspec.convert(case.expected, operation.answer_type)
        operation.check_gradable(case.request)
    verdict = judge(case, case.expected)
    if verdict.grade != Grade.EXACT:
        raise ValueError(f"its expected answer is no answer: {verdict.reason}")


def needs_labels(case: Case) -> bool:
    """Whether the case means nothing to a port that returns only a tree."""
    return "error" in case.expected and refuses_only_the_cut(case.request)


def _malformed(reason: str) -> Verdict:
    return Verdict(Grade.ERROR, MALFORMED + one_line(reason))
