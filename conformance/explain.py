"""One case in full: the reference's steps, and where and why a port leaves them."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice

import msgspec

from conformance.cases.selection import Selection, select_cases
from conformance.cases.store import load_fixtures
from conformance.diagnosis import diagnose
from conformance.errors import CannotJudgeError
from conformance.mistakes.replay import LARGEST_REPLAY
from conformance.operations import OPERATIONS, SUITES, family_of, has_answer
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import mismatches, typed
from conformance.protocol.verdicts import Grade
from conformance.runner.adapter import Adapter
from conformance.runner.run import Judged, run_cases
from conformance.text import counted, one_line

LONGEST_VALUE = 2000
MOST_MISMATCHES = 8


def find_case(case_id: str, selection: Selection) -> Case:
    """Suites are read one at a time, the usual one first."""
    known: list[str] = []
    for suites in [[]] if selection.source else [[suite] for suite in SUITES]:
        known += (case.id for case in load_fixtures(selection.source, suites).cases)
        if case_id in known:
            cases, _ = select_cases(replace(selection, suites=suites, ids=[case_id], labels=True))
            return next(case for case in cases if case.id == case_id)
    alike = [one for one in known if one.startswith(case_id)] or get_close_matches(case_id, known)
    hint = f"; ids like it are {one_line(' and '.join(alike[:2]))}" * bool(alike)
    hint += "" if selection.source else "; for a case of your own, add --fixtures"
    raise CannotJudgeError(f"there is no case {case_id!r}{hint}")


def explain_reference(case: Case) -> Iterator[str]:
    yield from _heading(case)
    family = family_of(case.request)
    if family.steps and _traceable(case):
        yield from family.steps(case)
    elif "error" not in case.expected:
        what = f"over {LARGEST_REPLAY} samples" if family.steps else "this operation"
        yield from ["", f"No steps are shown for {what}; docs/{family.spec} has its rules."]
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
    if answer and result.grade != Grade.ERROR and has_answer(case.request, answer):
        yield from _difference(case, answer, labels)


def explain_cause(case: Case, selection: Selection, adapter: Adapter, effort: int) -> Iterator[str]:
    """What `check` says of this case. One answer is thin evidence, so its suite is run."""
    is_large = case.suite in SUITES and SUITES[case.suite].large
    suites = [] if selection.source else [case.suite]
    whole = Selection(selection.source, suites, sklearn=selection.sklearn, labels=selection.labels)
    cases = [case] if is_large else select_cases(replace(whole, precision=selection.precision))[0]
    judged = run_cases(adapter, cases, labels=selection.labels)
    account = diagnose(cases, judged, adapter, labels=selection.labels, effort=effort)
    for examined in (one for one in account.groups if case.id in one.location.stages):
        yield from ["", f"Diagnosis, from {counted(len(cases), 'case')}:"]
        for stage in examined.group.family.stages:
            if stage.name in examined.location.stages[case.id]:
                yield f"  It departs at {stage.name} ({stage.covers}); see docs/{stage.section}."
        for mistake, ids in examined.credited.items():
            if case.id in ids:
                yield f"  It is reproduced by {mistake.name}: {mistake.cause} {mistake.fix}"
        if examined.cut_short:
            yield "  The budget of work ran out; --effort 4 gives four times as much."


def _difference(case: Case, answer: Answer, labels: bool) -> Iterator[str]:
    family, operation = family_of(case.request), OPERATIONS[case.request["op"]]
    if "error" in case.expected or None in map(answer.get, _needed(case)):
        return
    if family.difference:
        left_out = () if labels else operation.label_fields
        shown = {name: value for name, value in answer.items() if name not in left_out}
        yield from family.difference(case, shown) if _traceable(case) else ()
        return
    found = mismatches(*(typed(side, operation.answer_type) for side in (answer, case.expected)))
    if lines := [f"  {one_line(str(one))}" for one in islice(found, MOST_MISMATCHES)]:
        yield from ["", "The first differences:", *lines]


def _needed(case: Case) -> set[str]:
    return case.expected.keys() - set(OPERATIONS[case.request["op"]].label_fields)


def _traceable(case: Case) -> bool:
    return "error" not in case.expected and case.size <= LARGEST_REPLAY


def _heading(case: Case) -> Iterator[str]:
    yield f"{case.id}  {case.note}".strip()
    yield from _fields("Request", {name: v for name, v in case.request.items() if name != "id"})


def _fields(title: str, fields: dict[str, object]) -> Iterator[str]:
    yield f"{title}:"
    for name, value in fields.items():
        yield f"  {name}: {one_line(msgspec.json.encode(value).decode(), LONGEST_VALUE)}"
