"""What a port did on each case, a linkage or an operation at a time."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from conformance.operations import OPERATIONS, family_of, has_answer
from conformance.protocol.case import Answer, Case, Tolerance
from conformance.protocol.family import Family
from conformance.protocol.probing import Comparison, Observation
from conformance.protocol.verdicts import Grade
from conformance.results.model import CaseResult
from conformance.runner.run import Judged

ROUNDING = Tolerance(relative=1e-9, absolute=1e-13)
"""Within this of the golden answer, a port is matched to the bit; beyond it, to within it."""


class Group(NamedTuple):
    """The cases of one suite and one linkage or operation."""

    name: str
    suite: str
    seen: list[Observation]
    """Smallest first."""
    results: dict[str, CaseResult]

    @property
    def family(self) -> Family:
        return family_of(self.seen[0].case.request)

    @property
    def differing(self) -> list[Observation]:
        return [one for one in self.seen if not one.passes]

    @property
    def answered(self) -> list[Observation]:
        """Good input that got a result, well formed or not."""
        return [one for one in self.seen if not is_bad_input(one) and is_handled(one, one.answer)]


def observe(cases: Sequence[Case], judged: Judged) -> list[Group]:
    by_id = {case.id: case for case in cases}
    groups: dict[tuple[str, str], Group] = {}
    for result in judged.results:
        if result.grade != Grade.UNSUPPORTED:
            case, key = by_id[result.id], (result.group, result.suite)
            answer = case.expected if result.grade == Grade.EXACT else judged.answers.get(case.id)
            group = groups.setdefault(key, Group(*key, [], {}))
            group.seen.append(Observation(case, answer or {}, result.passes(Grade.EXACT)))
            group.results[case.id] = result
    for group in groups.values():
        group.seen.sort(key=lambda one: one.case.size)
    return list(groups.values())


def is_bad_input(one: Observation) -> bool:
    return "error" in one.case.expected


def is_handled(one: Observation, answer: Answer) -> bool:
    """Whether `answer` is of the right kind: a refusal of bad input, or a result for good."""
    return "error" in answer if is_bad_input(one) else has_answer(one.case.request, answer)


def whole_answers(group: Group, labels: bool) -> Comparison:
    """For a family that does not say how to tell its stages apart."""
    operation = OPERATIONS[group.seen[0].case.request["op"]]
    left_out = () if labels else operation.label_fields
    fields = [name for name in operation.answer_type.__struct_fields__ if name not in left_out]
    stages = tuple(stage.name for stage in group.family.stages)
    return Comparison(stages, group.answered, partial(_fields, fields), in_pairs=True)


def reproduces(comparison: Comparison, one: Observation, replayed: Answer) -> bool:
    """A port that is far from the golden answer may differ in its last bits for other reasons."""
    mine, theirs = comparison.view(replayed), comparison.view(one.answer)
    if mine == theirs:
        return True
    tolerance = one.case.tolerance or ROUNDING
    if not is_near(theirs, mine, tolerance):
        return False
    golden = comparison.view(one.case.expected)
    return one.case.tolerance is not None or not is_near(theirs, golden, tolerance)


def is_near(got: Any, wanted: Any, tolerance: Tolerance) -> bool:
    if got == wanted:
        return True
    if isinstance(got, list) and isinstance(wanted, list):
        pairs = zip(got, wanted, strict=True)
        return len(got) == len(wanted) and all(is_near(a, b, tolerance) for a, b in pairs)
    if type(wanted) is float and type(got) in (int, float) and abs(got) < 2.0**1023:
        return tolerance.allows(got, wanted)
    return got is None and wanted in ("NaN", "Infinity", "-Infinity")


def _fields(names: list[str], answer: Answer) -> list[Any]:
    return [answer.get(name) for name in names]
