"""Run one scikit-learn through the runner, and tell which of its differences are news."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from conformance.matrix.workers import Workers
from conformance.operations import OPERATIONS, is_malformed
from conformance.protocol.case import Answer, Build, Case
from conformance.protocol.verdicts import MALFORMED, Grade
from conformance.protocol.versions import minor_version, version_order
from conformance.results.model import CaseResult
from conformance.runner.command import CommandAdapter
from conformance.runner.conversation import PATIENT
from conformance.runner.run import Judged, agrees, run_cases


def judge_command(
    title: str, command: Sequence[str], cases: Sequence[Case], workers: Workers
) -> Judged:
    with CommandAdapter(command, PATIENT) as adapter:
        return run_cases(
            adapter, cases, on_progress=lambda done: workers.report(title, done, len(cases))
        )


def mark_known(judged: Judged, cases: Sequence[Case], build: Build, *, pinned: bool) -> Judged:
    """A pinned version must give its own recorded answer; any other build may give any version's."""
    by_id = {case.id: case for case in cases}
    version = minor_version(build.sklearn)

    def known(result: CaseResult) -> Literal["", "recorded", "fused"]:
        case, answer = by_id[result.id], judged.answers.get(result.id)
        recorded = [o.expected for o in case.other_versions if not pinned or version in o.sklearn]
        if any(_gives(case, expected, result, answer) for expected in recorded):
            return "recorded"
        is_older = version_order(version) < version_order(
            OPERATIONS[case.request["op"]].numbered_since
        )
        if is_older and result.grade == Grade.EQUIVALENT:
            return "recorded"
        return "fused" if build.fused and result.grade.at_least(Grade.VALID) else ""

    return judged._replace(
        results=[r if r.passes(Grade.EXACT) else replace(r, known=known(r)) for r in judged.results]
    )


def _gives(case: Case, expected: Answer, result: CaseResult, answer: Answer | None) -> bool:
    if "unsupported" in expected:
        # The fixtures record an exception and a malformed answer in this way, but never a crash.
        if answer is not None:
            return is_malformed(case, answer)
        return result.grade == Grade.UNSUPPORTED or result.reason.startswith(MALFORMED)
    return answer is not None and agrees(case.expecting(expected), answer)
