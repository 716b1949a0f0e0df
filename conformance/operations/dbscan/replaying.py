"""Two mistakes together can pass a sample back and forth for ever, so a replay counts its visits."""

from collections.abc import Sequence

from conformance.protocol.case import Answer
from conformance.protocol.mistake import Mistake, Replacement
from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.space import Space
from lodestar_ref.dbscan.clusters import neighbourhood


def guards(mistakes: Sequence[Mistake], earlier: Answer | None) -> Sequence[Replacement]:
    found: dict[tuple[int, float, int], Ints] = {}
    visits = 0

    def bounded(space: Space, eps: float, i: int) -> Ints:
        nonlocal visits
        visits += 1
        if (key := (id(space), eps, i)) not in found:
            found[key] = neighbourhood(space, eps, i)
        if visits > 8 * len(found):  # A sound run visits each sample twice.
            raise RecursionError("the cluster never stops growing")
        return found[key]

    return [(neighbourhood, bounded)]
