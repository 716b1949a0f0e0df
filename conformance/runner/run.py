"""Judge an adapter on a list of cases."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

import msgspec

from conformance.operations import OPERATIONS, family_of, group_of, judge
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.verdicts import Grade, MalformedReplyError, Verdict
from conformance.results.model import CaseResult, Evidence
from conformance.runner.adapter import Adapter, Failure, GaveUpError, Outcome, Reply
from conformance.text import one_line

EVIDENCE_SIZE = 500
"""Results hold the data of a differing case up to this many samples."""


class Judged(NamedTuple):
    results: list[CaseResult]
    """In the order of the cases, less those that were not run."""
    answers: dict[str, Answer]
    """By id, the replies that are not exact."""
    stopped: str
    """Why some cases were not run."""


def run_cases(
    adapter: Adapter,
    cases: Sequence[Case],
    *,
    labels: bool = True,
    stop_at: Callable[[CaseResult], bool] | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Judged:
    by_id = {case.id: case for case in cases}
    results: dict[str, CaseResult] = {}
    answers: dict[str, Answer] = {}
    stopped = ""
    try:
        with closing(adapter.answer([case.request for case in cases])) as outcomes:
            for outcome in outcomes:
                result, answer = judge_outcome(by_id[outcome.id], outcome, labels=labels)
                results[outcome.id] = result
                if answer is not None:
                    answers[outcome.id] = answer
                if on_progress:
                    on_progress(len(results))
                if stop_at and stop_at(result):
                    stopped = "stopped at the first failure"
                    break
        if not stopped:
            valid = [by_id[i] for i, result in results.items() if result.grade == Grade.VALID]
            for case, fault in _follow_up(adapter, valid, answers):
                results[case.id] = msgspec.structs.replace(
                    results[case.id], grade=Grade.WRONG, reason=fault
                )
    except GaveUpError as error:
        stopped = str(error)
    return Judged([results[case_id] for case_id in by_id if case_id in results], answers, stopped)


def _follow_up(
    adapter: Adapter, cases: Sequence[Case], answers: dict[str, Answer]
) -> Iterator[tuple[Case, str]]:
    """The legal answers that further requests show to be at fault."""
    asked = [
        (
            case,
            follow_up,
            [r | {"id": f"{case.id}#{n}"} for n, r in enumerate(follow_up.requests(case))],
        )
        for case in cases
        if (follow_up := family_of(case.request).follow_ups.get(case.request["op"]))
    ]
    requests = [request for *_, some in asked for request in some]
    replies: dict[str, Answer] = {}
    with suppress(GaveUpError):
        for outcome in adapter.answer(requests) if requests else ():
            replies[outcome.id] = outcome.fields if isinstance(outcome, Reply) else {}
    for case, follow_up, some in asked:
        shape = OPERATIONS[case.request["op"]].answer_type
        try:
            more = [typed(replies.get(request["id"], {}), shape) for request in some]
            fault = follow_up.fault(case, typed(answers.get(case.id, {}), shape), more)
        except MalformedReplyError:
            fault = "it answered this case, but not a request like it"
        if fault:
            yield case, fault


def judge_outcome(
    case: Case, outcome: Outcome, *, labels: bool
) -> tuple[CaseResult, Answer | None]:
    """The result, and the reply if it is worth keeping."""
    answer, stderr = None, ""
    if isinstance(outcome, Failure):
        verdict, stderr = Verdict(Grade.ERROR, one_line(outcome.reason, 500)), outcome.stderr
    else:
        verdict = judge(case, outcome.fields, labels=labels)
        if verdict.grade not in (Grade.EXACT, Grade.UNSUPPORTED):
            answer = _trimmed(case, outcome.fields)
    approximate = case.tolerance is not None
    differs = not verdict.grade.at_least(Grade.CLOSE if approximate else Grade.EXACT)
    shown = differs and verdict.grade != Grade.UNSUPPORTED and case.size <= EVIDENCE_SIZE
    result = CaseResult(
        id=case.id,
        suite=case.suite,
        group=group_of(case.request),
        size=case.size,
        grade=verdict.grade,
        checks=verdict.checks,
        digest=verdict.digest,
        approximate=approximate,
        reason=verdict.reason,
        stderr=stderr,
        evidence=Evidence(case.request, case.expected, answer) if shown else None,
    )
    return result, answer


def agrees(case: Case, answer: Answer) -> bool:
    """Whether an answer passes the strictest level."""
    return judge_outcome(case, Reply(case.id, answer), labels=True)[0].passes(Grade.EXACT)


def _trimmed(case: Case, reply: Answer) -> Answer | None:
    """The fields of the protocol, unless they are so bloated that keeping them would cost memory."""
    names = OPERATIONS[case.request["op"]].answer_type.__struct_fields__
    answer = {name: reply[name] for name in names if reply.get(name) is not None}
    if not answer and isinstance(reply.get("error"), str):
        return {"error": one_line(reply["error"])}
    size = len(msgspec.json.encode(answer))
    if size > 2000 and size > 2000 + 10 * len(msgspec.json.encode(case.expected)):
        return None
    return answer
