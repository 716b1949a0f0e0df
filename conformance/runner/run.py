"""Judge an adapter on a list of cases."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

import msgspec

from conformance.operations import OPERATIONS, group_of, judge
from conformance.protocol.case import Answer, Case
from conformance.protocol.verdicts import Grade, Verdict
from conformance.results.model import CaseResult, Evidence
from conformance.runner.adapter import Adapter, Failure, GaveUpError, Outcome, Reply
from conformance.runner.follow_up import follow_up
from conformance.text import one_line

EVIDENCE_SIZE = 500
"""Results hold the data of a differing case up to this many samples."""


class Judged(NamedTuple):
    results: list[CaseResult]
    """In the order of the cases, less those that were not run."""
    answers: dict[str, Answer]
    """By id, the replies that are not graded exact."""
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
    except GaveUpError as error:
        stopped = str(error)
    passing = [by_id[i] for i, result in results.items() if result.grade.at_least(Grade.VALID)]
    for case, grade, reason in follow_up(adapter, passing):
        # An answer that is the golden one is in doubt only if something speaks against it.
        if grade == Grade.WRONG or not results[case.id].grade.at_least(Grade.CLOSE):
            answer = answers.setdefault(case.id, case.expected)
            results[case.id] = msgspec.structs.replace(
                results[case.id], grade=grade, reason=reason, evidence=_evidence(case, answer)
            )
    return Judged([results[case_id] for case_id in by_id if case_id in results], answers, stopped)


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
    shown = differs and not verdict.accidental and verdict.grade != Grade.UNSUPPORTED
    result = CaseResult(
        id=case.id,
        suite=case.suite,
        group=group_of(case.request),
        size=case.size,
        grade=verdict.grade,
        checks=verdict.checks,
        digest=verdict.digest,
        approximate=approximate,
        accidental=verdict.accidental,
        bad_input="error" in case.expected,
        reason=verdict.reason,
        stderr=stderr,
        evidence=_evidence(case, answer) if shown else None,
    )
    return result, answer


def agrees(case: Case, answer: Answer) -> bool:
    """Whether an answer passes the strictest level."""
    return judge_outcome(case, Reply(case.id, answer), labels=True)[0].passes(Grade.EXACT)


def _evidence(case: Case, answer: Answer | None) -> Evidence | None:
    return Evidence(case.request, case.expected, answer) if case.size <= EVIDENCE_SIZE else None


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
