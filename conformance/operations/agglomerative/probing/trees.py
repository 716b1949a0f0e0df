"""Telling the search from the order of rows, on cases that the port's arithmetic cannot decide."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

import numpy as np

from conformance.operations.agglomerative.mistakes.layout import SORT_STABLY
from conformance.operations.agglomerative.probing.arithmetic import ROUNDING, Arithmetic
from conformance.operations.agglomerative.probing.distances import (
    LARGEST,
    WHOLE_MATRIX,
    true_matrix,
)
from conformance.operations.agglomerative.probing.questions import heights_of, is_tree, shown
from conformance.operations.agglomerative.probing.updates import are_heights_of_merges
from conformance.operations.agglomerative.structure import Children
from conformance.protocol.mistake import shown_mistake
from conformance.protocol.probing import Location, Observation
from conformance.protocol.substitution import replaced
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.agglomerative.linkage import LINKAGES, SINGLE, merged_distance
from lodestar_ref.agglomerative.tree import assemble_tree, sorts_pairs
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import METRICS, PRECOMPUTED

SHAKES = 8
"""A tree owes nothing to rounding if so many runs with a shaken update all give it."""
MOST_JUDGED = 60
SHARE = 0.1
"""Of the trees that differ, those that no order of the right merges gives, to blame the search."""
UNSTABLE = shown_mistake(
    "order",
    "Merges of equal height do not keep their order. The sort is not stable, or has a second key.",
    SORT_STABLY,
)
UNSORTED = shown_mistake("order", "The rows are not in order of rising height.", SORT_STABLY)


def locate_trees(
    location: Location,
    answered: Sequence[Observation],
    differing: Sequence[Observation],
    arithmetic: Arithmetic,
) -> list[Observation]:
    """Gives each differing tree its stages, and returns the cases on which the search was judged."""
    faulty = [stage for stage in ("distances", "update") if stage in arithmetic.evidence]
    trees = {_tree_key(one): one for one in differing if one.case.size <= LARGEST}
    verdicts, blamed = _vote(trees, arithmetic, is_faulty=bool(faulty))
    votes = [stage for stage in verdicts.values() if stage]
    location.right = [stage for stage in location.right if stage not in blamed]
    for stage in blamed:
        first = next(trees[key] for key in verdicts if verdicts[key] == stage)
        location.evidence.setdefault(stage, _evidence(first))
    always_sorted = _sorts_every_pair(answered)
    for one in differing:
        stages = location.stages[one.case.id] = set()
        golden, heights = one.case.expected, heights_of(one.answer)
        same_rows = not _has_other_rows(one)
        same_heights = sorted(heights or []) == sorted(golden["distances"])
        if _is_garbled(one):
            stages.add("printing")
            continue
        is_misprinted = arithmetic.misprints(golden["distances"]) and not same_heights
        is_sound = not arithmetic.is_other_formula
        if not (is_misprinted and same_rows) and _is_out_of_order(
            one, always_sorted, is_sound=is_sound
        ):
            stages.add("order")
            location.evidence.setdefault("order", _evidence(one))
        if is_misprinted:
            stages.add("printing")
        own = arithmetic.faulty_on(one.case.request)
        if verdicts.get(_tree_key(one)) or (not same_rows and (same_heights or not own)):
            stages.update(blamed)
        if not stages or (own and not same_heights and "printing" not in stages):
            rounding = "printing" if "printing" in arithmetic.evidence else "update"
            stages.update(own or blamed or [rounding if same_rows else "search"])
    if not faulty and blamed != ["search"] and "search" not in votes and votes:
        location.right.append("search")
    if location.located.keys() == {"order"}:
        if all(map(_is_resorted, differing)):
            location.shown["order"] = UNSTABLE
        elif not any(map(_is_rising, differing)):
            location.shown["order"] = UNSORTED
    unjudged = {one.case.id for one in differing if verdicts.get(_tree_key(one)) is None}
    return [one for one in answered if not faulty or one.case.id not in unjudged]


def _vote(
    trees: dict[str, Observation], arithmetic: Arithmetic, *, is_faulty: bool
) -> tuple[dict[str, str | None], list[str]]:
    """The verdicts on a sample of the trees, and the one stage that they blame, if any."""
    some = [key for key, one in trees.items() if not is_faulty or one.case.size <= WHOLE_MATRIX]
    is_moved = True
    if "printing" in arithmetic.evidence:  # It changes nearly all heights, but never a row.
        moved = [key for key in some if _has_other_rows(trees[key])]
        some, is_moved = moved or some, bool(moved)
    some = some[:MOST_JUDGED] if is_faulty else some[:: len(some) // MOST_JUDGED + 1]
    verdicts = {key: _judge(trees[key], arithmetic) for key in some}
    votes = [stage for stage in verdicts.values() if stage]
    least = max(SHARE * len(votes), 3 if is_faulty or not is_moved else 1)
    blamed = [s for s in ("distances", "update", "search", "order") if votes.count(s) >= least][:1]
    if blamed and blamed != ["order"] and votes.count("search") > votes.count(blamed[0]):
        blamed = ["search"]
    return verdicts, blamed


def _has_other_rows(one: Observation) -> bool:
    return bool(one.answer.get("children") != one.case.expected["children"])


def _is_resorted(one: Observation) -> bool:
    """Rising heights, with rows that are in another order and not only turned round."""
    if not _is_rising(one) or not is_tree(one.answer, one.case.size):
        return False
    return [*map(sorted, one.answer["children"])] != [*map(sorted, one.case.expected["children"])]


def _is_rising(one: Observation) -> bool:
    return all(earlier <= later for earlier, later in pairwise(heights_of(one.answer) or []))


def _tree_key(one: Observation) -> str:
    """Cases that differ only in their cut share it."""
    return f"{one.case.id.rpartition('/')[0]} {one.case.expected['distances'][-3:]}"


def _judge(one: Observation, arithmetic: Arithmetic) -> str | None:
    """The stage that the rows point to; empty if they are right, None if this case cannot tell."""
    request, n, faulty = one.case.request, one.case.size, arithmetic.evidence
    linkage, heights = LINKAGES[request["linkage"]], heights_of(one.answer)
    is_known = "distances" not in arithmetic.faulty_on(request)
    matrix = true_matrix(request) if is_known else arithmetic.own_matrix(request)
    if matrix is None or heights is None or not np.isfinite(matrix).all():
        return None
    smaller_first = sorts_pairs(linkage, METRICS[request["metric"]])
    try:
        with replaced([]), np.errstate(all="ignore"):
            pairs, found = find_merges(matrix, linkage, PRECOMPUTED)
            rows = assemble_tree(pairs, found, smaller_first).children.tolist()
        is_shaky = "update" in faulty or arithmetic.is_stored_short
        if (arithmetic.is_other_formula and n > 3) or (is_shaky and _is_fragile(matrix, linkage)):
            return None
    except ValueError:
        return None
    has_true_heights = not (is_shaky or arithmetic.misprints(found.tolist()))
    same_heights = sorted(heights) == sorted(found.tolist()) or not has_true_heights
    if one.answer.get("children") == rows and (
        heights == sorted(found.tolist()) or not has_true_heights
    ):
        return ""
    if same_heights and smaller_first and is_tree(one.answer, n):
        joined = _joins([sorted(row) for row in one.answer["children"]], pairs.tolist())
        return "order" if joined else "search"
    if same_heights and (
        not is_tree(one.answer, n) or _joins(one.answer["children"], pairs.tolist())
    ):
        return "order"
    if same_heights or np.allclose(
        sorted(heights) if len(heights) == n - 1 else 0, sorted(found), ROUNDING, 0
    ):
        return "search"
    if has_true_heights and smaller_first and _joins_samples_elsewhere(one, matrix):
        return "distances"  # Alone they are measured rightly, so the matrix is indexed wrongly.
    if n <= WHOLE_MATRIX:
        return "search" if are_heights_of_merges(matrix, linkage, heights, ROUNDING) else "update"
    return "search" if one.answer.get("children") != rows else "update"


def _joins_samples_elsewhere(one: Observation, matrix: Floats) -> bool:
    """Whether two samples merge at a height that is the distance of two others."""
    if not is_tree(one.answer, len(matrix)):
        return False
    rows = zip(one.answer["children"], heights_of(one.answer) or [], strict=False)
    return any(max(row) < len(matrix) and h != matrix[*row] and h in matrix for row, h in rows)


def _is_fragile(matrix: Floats, linkage: int) -> bool:
    """Whether the last bits of an update decide the tree."""
    noise, trees = Random(0), set()

    def shaken(*operands: float) -> float:
        return merged_distance(linkage, *operands[1:]) * (1 + ROUNDING * (noise.random() - 0.5))

    with replaced([(merged_distance, shaken)]), np.errstate(all="ignore"):
        for _ in range(SHAKES):
            tree = assemble_tree(*find_merges(matrix, linkage, PRECOMPUTED), True)
            trees.add(tree.children.tobytes())
            if len(trees) > 1:
                return True
    return False


def _joins(children: Children, pairs: list[list[int]]) -> bool:
    """Whether the rows are these merges of samples, made in some order and sided by one rule."""
    partners: list[set[int]] = [set() for _ in range(len(pairs) + 1)]
    for first, second in pairs:
        partners[first].add(second)
    members, sides = [{sample} for sample in range(len(partners))], set()
    for left, right in children:
        is_as_found = not partners[left].isdisjoint(members[right])
        if not is_as_found and partners[right].isdisjoint(members[left]):
            return False
        sides.add(is_as_found)
        members.append(members[left] | members[right])
        partners.append(partners[left] | partners[right])
    # A spanning tree that is grown another way meets the same edges from either end.
    return len(sides) == 1 or len({left < right for left, right in children}) == 1


def _is_garbled(one: Observation) -> bool:
    """The right rows, with heights that are text, null for 0, or that decimal commas have split."""
    heights, golden = one.answer.get("distances"), one.case.expected
    if _has_other_rows(one):
        return False
    if not isinstance(heights, list) or len(heights) != len(golden["distances"]):
        return True
    both = zip(heights, golden["distances"], strict=True)
    return any(
        (isinstance(h, str) and h[-1:].isdigit()) or (h, right) == (None, 0) for h, right in both
    )


def _sorts_every_pair(answered: Sequence[Observation]) -> bool:
    rows = (o.answer["children"] for o in answered if is_tree(o.answer, o.case.size))
    return all(left < right for children in rows for left, right in children)


def _is_out_of_order(one: Observation, always_sorted: bool, *, is_sound: bool) -> bool:
    """By the rules that hold whichever merges were found."""
    request, golden, heights = one.case.request, one.case.expected, heights_of(one.answer) or []
    if not is_tree(one.answer, one.case.size):
        return is_sound and sorted(heights) == sorted(golden["distances"])
    if not _is_rising(one):
        return True
    if sorts_pairs(LINKAGES[request["linkage"]], METRICS[request["metric"]]):
        return any(left > right for left, right in one.answer["children"])
    is_single = LINKAGES[request["linkage"]] == SINGLE
    return is_single and always_sorted and any(left > right for left, right in golden["children"])


def _evidence(one: Observation) -> str:
    mine, theirs = one.case.expected, one.answer
    where = f"on {shown(one.case.request['samples'])} ({one.case.id})"
    for name in ("children", "distances"):
        rows = theirs.get(name)
        for row, (got, wanted) in enumerate(
            zip(rows if isinstance(rows, list) else [], mine[name], strict=False)
        ):
            if got != wanted:
                return f"{where}, row {row} of {name} is {str(got)[:40]}, not {wanted}"
    return f"{where}, it has not a row and a height for each merge"
