"""What a port did on each case, and whether a replayed answer is the same."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.comparison import leaves
from conformance.protocol.verdicts import Grade
from conformance.results.model import CaseResult
from conformance.runner.run import Judged


class Observation(NamedTuple):
    case: Case
    result: CaseResult
    answer: Answer
    """Empty if nothing usable came."""

    @property
    def differs(self) -> bool:
        return not self.result.passes(Grade.EXACT)

    @property
    def is_bad_input(self) -> bool:
        return "error" in self.case.expected

    @property
    def lacks_labels(self) -> bool:
        return "labels" in self.case.expected and not {"labels", "n_clusters"} <= self.answer.keys()

    @property
    def may_be_cut_on_other_heights(self) -> bool:
        """If heights were spoilt in printing, the threshold was held to others than those sent."""
        differ = self.answer.get("distances") != self.case.expected.get("distances")
        return differ and "distance_threshold" in self.case.request

    def handles(self, answer: Answer) -> bool:
        """Whether `answer` is of the right kind: a refusal of bad input, or a result for good."""
        return "error" in answer if self.is_bad_input else has_result(answer)

    def same_result(self, replayed: Answer) -> bool:
        """To the bit, or where last bits are an accident, to within the case's tolerance."""
        if replayed.get("children") != self.answer.get("children"):
            return False
        mine, theirs = _numbers(replayed), _numbers(self.answer)
        if mine == theirs or (tolerance := self.case.tolerance) is None:
            return mine == theirs
        return len(mine) == len(theirs) and all(
            value == wanted
            or (type(value) is type(wanted) is float and tolerance.allows(value, wanted))
            for value, wanted in zip(theirs, mine, strict=True)
        )

    def same_labels(self, replayed: Answer) -> bool:
        return all(replayed.get(name) == self.answer.get(name) for name in ("labels", "n_clusters"))


def has_result(answer: Answer) -> bool:
    return bool(answer.keys() - {"error", "unsupported", "crashed"})


def family_of(request: Request) -> str:
    """The suite that a request would belong to by its kind, whatever its size or its origin."""
    if request["op"] != "agglomerative":
        return "scores" if request["op"].endswith("_score") else "scaling"
    if "connectivity" in request:
        return "graph"
    return "core" if request["metric"] == "euclidean" else "metrics"


def observe(cases: Sequence[Case], judged: Judged) -> dict[str, list[Observation]]:
    """By linkage or operation, with graphs and other metrics apart; smallest first."""
    by_id = {case.id: case for case in cases}
    groups: dict[str, list[Observation]] = {}
    for result in judged.results:
        case = by_id[result.id]
        if result.grade != Grade.UNSUPPORTED:
            answer = (
                case.expected if result.grade == Grade.EXACT else judged.answers.get(case.id, {})
            )
            prefix = {"graph": "graph ", "metrics": "metrics "}.get(family_of(case.request), "")
            groups.setdefault(prefix + result.group, []).append(Observation(case, result, answer))
    return {name: sorted(seen, key=lambda one: one.result.size) for name, seen in groups.items()}


def _numbers(answer: Answer) -> list[Any]:
    """The heights, the score or the scaled values, as doubles where they are numbers at all."""
    flat = leaves(answer.get("distances", [answer[name] for name in sorted(answer)]))
    return [float(v) if type(v) is int and abs(v) < 2**1023 else v for v in flat]
