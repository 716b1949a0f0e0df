"""What the probes say of a port's distances, its update and its printing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Self

import numpy as np

from conformance.operations.agglomerative.probing.distances import Distances, apart, true_matrix
from conformance.operations.agglomerative.probing.questions import heights_of, shown
from conformance.operations.agglomerative.probing.updates import Updates
from conformance.protocol.case import Request
from conformance.protocol.mistake import Mistake, shown_mistake
from conformance.protocol.probing import Location, Observation
from lodestar_ref.common.arrays import Floats

ROUNDING = 1e-6
"""An update within this share of the right one is the right formula, rounded otherwise."""
HUGE = 2.0**31
MISREAD = shown_mistake(
    "distances",
    "Numbers are not read as the doubles that were sent. Small integers are.",
    "Read each number with the language's own parser of doubles, and keep it so.",
)


@dataclass
class Arithmetic:
    evidence: dict[str, str] = field(default_factory=dict)
    """By stage, for those that are faulty."""
    right: list[str] = field(default_factory=list)
    is_other_formula: bool = False
    """The update is off by more than rounding."""
    is_other_distance: bool = False
    is_stored_short: bool = False
    """Even a distance on a line loses digits before the search, so an update may too."""
    own_matrix: Callable[[Request], Floats | None] = lambda request: None
    as_read: Callable[[float], float | None] | None = None
    """If it misreads numbers, what it makes of this one, where that is known."""
    shown: dict[str, Mistake] = field(default_factory=dict)
    changed_between: tuple[float, float] = (inf, inf)
    """The least and the greatest length that did not come back as it was sent."""
    right_up_to: float = 0.0
    """The evidence against its distances says nothing of samples that are no farther apart."""

    @classmethod
    def of(cls, distances: Distances, updates: Updates, labels: bool) -> Self:
        found = cls(own_matrix=distances.own_matrix, right_up_to=distances.right_up_to)
        if distances.changed:
            found.changed_between = distances.changed[0][0], distances.changed[-1][0]
            found.is_stored_short = distances.is_misread or not distances.is_lost_in_printing(
                labels
            )
            stage = "distances" if found.is_stored_short else "printing"
            found.evidence[stage] = distances.line_evidence()
        found.is_other_distance = distances.is_other_quantity
        if found.is_stored_short and distances.are_roots_right:
            found.as_read = distances.as_printed
        if distances.is_misread:
            found.shown["distances"] = MISREAD
        if distances.mismeasured:
            found.evidence.setdefault("distances", distances.pair_evidence())
        losses = [abs(p - x) / x for x, p in distances.changed if 1 <= x <= 2**13]
        losses += [abs((distances.as_printed(x) or x) - x) / x for x in updates.lengths]
        slack = min(8 * max(losses, default=0.0), 1e-2)
        if failing := updates.failing(distances, slack):
            found.evidence["update"] = _evidence(failing[0])
            found.is_other_formula = bool(updates.failing(distances, slack + ROUNDING))
        probed = ["distances", "printing"] * distances.is_answered
        probed += ["update"] * (bool(updates.seen) and not slack)
        found.right = [stage for stage in probed if stage not in found.evidence]
        return found

    def faulty_on(self, request: Request) -> list[str]:
        """Of distances and update, those whose evidence covers this good request."""
        is_short = self.right_up_to and true_matrix(request).max() <= self.right_up_to
        stages = ["update"] if is_short else ["distances", "update"]
        return [stage for stage in stages if stage in self.evidence]

    def misprints(self, heights: Sequence[float]) -> bool:
        """Whether some are of a size at which printing is seen to lose digits, or near it."""
        least, most = self.changed_between
        return "printing" in self.evidence and any(least / 1e3 < h < most * 1e3 for h in heights)

    def take_blame(self, location: Location, seen: Sequence[Observation]) -> None:
        """Faulty arithmetic overflows elsewhere than the reference, and another formula gives NaN."""
        stages = [stage for stage in ("distances", "update", "printing") if stage in self.evidence]
        for one in seen if stages else ():
            is_bad, is_answered = "error" in one.case.expected, one.answer.keys() - {"error"}
            if not one.passes and (is_bad or not is_answered):
                if _is_huge(one.case.request) and not (is_bad and stages == ["printing"]):
                    location.stages[one.case.id] = {stages[0]}
                elif self.is_other_distance and stages[0] == "distances" and not is_bad:
                    location.stages[one.case.id] = {"distances"}
                elif self.is_other_formula and not is_bad:
                    location.stages[one.case.id] = {"update"}


def _is_huge(request: Request) -> bool:
    values = [value for row in request["samples"] for value in row]
    return all(not isinstance(value, str) for value in values) and (
        np.abs(np.array(values, dtype=np.float64)).max(initial=0) > HUGE
    )


def _evidence(one: Observation) -> str:
    samples, heights = shown(one.case.request["samples"]), heights_of(one.answer)
    both = zip(sorted(heights or []), one.case.expected["distances"], strict=False)
    for got, wanted in both:
        if got != wanted:
            return f"{samples}, which have no ties, merge at {apart(got, wanted)}"
    return f"{samples}, which have no ties, do not get a number for each merge"
