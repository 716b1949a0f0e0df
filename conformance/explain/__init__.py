"""One case in full: the reference's steps, and where and why a port leaves them."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from conformance.cases.model import SUITES, Case
from conformance.cases.selection import Selection, select_cases
from conformance.cases.store import load_fixtures
from conformance.errors import CannotJudgeError
from conformance.explain.difference import describe_difference
from conformance.explain.trace import describe_trace, trace_of
from conformance.mistakes.diagnosis import diagnose
from conformance.mistakes.replay import LARGEST_REPLAY
from conformance.runner.run import Judged
from conformance.text import one_line
from conformance.verdicts import Grade

LONGEST_VALUE = 2000
DIAGNOSIS_SECONDS = 3.0


def find_case(case_id: str, selection: Selection) -> Case:
    """Suites are read one at a time, the usual one first."""
    for suites in [[]] if selection.source else [[suite] for suite in SUITES]:
        if any(case.id == case_id for case in load_fixtures(selection.source, suites).cases):
            cases, _ = select_cases(replace(selection, suites=suites, ids=[case_id], labels=True))
            return next(case for case in cases if case.id == case_id)
    hint = "" if selection.source else "; for a case of your own, add --fixtures"
    raise CannotJudgeError(f"there is no case {case_id!r}{hint}")


def explain_reference(case: Case) -> Iterator[str]:
    yield from _heading(case)
    if _traceable(case):
        yield from describe_trace(case, trace_of(case.request))
    yield ""
    yield from _fields("Expected", case.expected)


def explain_port(case: Case, judged: Judged, *, labels: bool) -> Iterator[str]:
    result, answer = judged.results[0], judged.answers.get(case.id)
    yield from _heading(case)
    yield ""
    yield from _fields("Expected", case.expected)
    if answer:
        yield from _fields("The port", answer)
    yield from ["", f"Grade: {result.grade}{result.reason and ': '}{result.reason}"]
    yield from (f"  | {line}" for line in result.stderr.splitlines())
    if answer and _traceable(case):
        yield from describe_difference(case, answer if labels else _tree_only(answer))
    if answer and not result.passes(Grade.EXACT):
        diagnoses, findings = diagnose([case], judged, labels=labels, seconds=DIAGNOSIS_SECONDS)
        if named := [
            line for line in findings if any(d.name in line or d.cause in line for d in diagnoses)
        ]:
            yield from [
                "",
                "On this case alone (`check` weighs them all):",
                *(f"  {line}" for line in named),
            ]


def _traceable(case: Case) -> bool:
    return "children" in case.expected and case.size <= LARGEST_REPLAY


def _tree_only(answer: dict[str, object]) -> dict[str, object]:
    return {name: answer[name] for name in ("children", "distances") if name in answer}


def _heading(case: Case) -> Iterator[str]:
    yield f"{case.id}  {case.note}".strip()
    yield from _fields("Request", {name: v for name, v in case.request.items() if name != "id"})


def _fields(title: str, fields: dict[str, object]) -> Iterator[str]:
    yield f"{title}:"
    for name, value in fields.items():
        yield f"  {name}: {one_line(msgspec.json.encode(value).decode(), LONGEST_VALUE)}"
