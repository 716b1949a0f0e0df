"""The cut and the labels, judged against the port's own tree."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.operations.agglomerative.probing.questions import heights_of, is_tree, shown
from conformance.operations.agglomerative.trees import reordered
from conformance.protocol.case import Answer
from conformance.protocol.probing import Comparison, Location, Observation
from conformance.protocol.substitution import replaced
from lodestar_ref.agglomerative.cut import clusters_at, cut_labels
from lodestar_ref.agglomerative.tree import Tree

Reading = Callable[[float], float | None]

STAGES = ("cut", "labels")


def locate_cuts(
    location: Location, answered: Sequence[Observation], as_read: Reading | None
) -> None:
    faulty = set(location.located)
    is_single = "distances" in faulty and all(map(prints_float32, answered))
    with replaced([]):  # In plain code, which waits for no compiler.
        seen = [own for one in answered if (own := _on_own_tree(one, faulty, is_single))]
    for one in answered if "printing" in faulty else ():
        is_other_count = one.answer.get("n_clusters") != one.case.expected["n_clusters"]
        if is_other_count and not one.passes and _is_hidden(one, faulty):
            location.stages.setdefault(one.case.id, {"printing"})
    for one in seen:
        if _is_cut_as_read(one, as_read):
            location.stages.setdefault(one.case.id, set()).add("distances")
    seen = [one for one in seen if not _is_cut_as_read(one, as_read)]
    wrong = [one for one in seen if _numbered(one.answer) != _numbered(one.case.expected)]
    goldens = {one.case.id: _numbered(one.case.expected) for one in answered}
    if all(_numbered(one.answer) == goldens[one.case.id] for one in seen):
        wrong, seen = [], []  # They are right, so the tree was spoilt after it was cut.
    for one in wrong:
        stage = "labels" if _partition(one.answer) == _partition(one.case.expected) else "cut"
        location.stages.setdefault(one.case.id, set()).add(stage)
        location.evidence.setdefault(stage, _evidence(one))
    if seen or not location.stages:
        location.right += [stage for stage in STAGES if stage not in location.evidence]
    location.comparisons += [
        Comparison(STAGES, seen, _partition, ("cut",), is_counted=False),
        Comparison(STAGES, seen, _numbered, in_pairs=True),
    ]


def _is_cut_as_read(one: Observation, as_read: Reading | None) -> bool:
    """Whether the count may be wrong only because the threshold is misread as the samples are."""
    count, own = one.answer.get("n_clusters"), one.case.expected
    sent = one.case.request.get("distance_threshold")
    if not as_read or not sent or count == own["n_clusters"]:
        return False
    threshold = as_read(sent)
    return threshold is None or count == clusters_at(np.array(own["distances"]), threshold)


def prints_float32(one: Observation) -> bool:
    """Whether its heights are floats, written in nine digits or in as few as will do."""
    heights = [h for h in heights_of(one.answer) or [] if 1e-37 < h < 1e38]
    both = zip(heights, map(np.float32, heights), strict=True)
    return all(abs(float(near) - h) <= 5e-9 * h or float(str(near)) == h for h, near in both)


def _on_own_tree(one: Observation, faulty: set[str], is_single: bool) -> Observation | None:
    """Expecting the right cut of the port's tree; None if its tree is not known."""
    request, golden, answer = one.case.request, one.case.expected, one.answer
    heights, is_golden = heights_of(answer), answer.get("children") == golden["children"]
    threshold = request.get("distance_threshold")
    if not one.passes and _is_hidden(one, faulty):
        return None
    if is_single and heights:  # The cut saw the floats, not their digits.
        with np.errstate(all="ignore"):
            heights = single_precision(np.array(heights)).tolist()
    elif one.passes or (is_golden and heights == golden["distances"]):
        return one._replace(earlier=golden)
    if not is_tree(answer, one.case.size) or len(heights or []) != one.case.size - 1:
        return None
    if threshold is not None and answer.get("n_clusters") in _other_counts(
        heights or [], threshold
    ):
        return None
    if threshold is not None and "printing" in faulty:
        # The cut saw the heights before they lost digits, and only right ones are known.
        if not is_golden:
            return None
        if answer.get("n_clusters") != clusters_at(np.array(heights), threshold):
            heights = golden["distances"]
    count = request.get("n_clusters") or clusters_at(np.array(heights), threshold or 0)
    children, distances = _as_cut(Tree(np.array(answer["children"]), np.array(heights)), answer)
    tree = {"children": children.tolist(), "distances": distances.tolist()}
    own = {"labels": cut_labels(children, count).tolist(), "n_clusters": count}
    return Observation(one.case.expecting(tree | own), answer, False, tree)


def _other_counts(heights: list[float], threshold: float) -> list[int]:
    """By searches that are right on rising heights, where rows out of order mislead them."""
    reached = [height >= threshold for height in heights]
    firsts = [*reached, True].index(True), bisect_left(heights, threshold)
    counts = [len(heights) + 1 - first for first in firsts] + [
        [*reached[::-1], False].index(False) + 1
    ]
    return [count for count in counts if count != sum(reached) + 1]


def _is_hidden(one: Observation, faulty: set[str]) -> bool:
    """Whether printing hides last bits that another fault moved, and that decide the cut."""
    return "distance_threshold" in one.case.request and faulty > {"printing"}


def _as_cut(tree: Tree, answer: Answer) -> Tree:
    """Where rows are not by height, undoing the highest merges is right too; so sort them then."""
    rows, heights, labels = tree.children.tolist(), tree.distances.tolist(), _partition(answer)[1]
    if heights == sorted(heights) or labels is None or len(labels) != len(rows) + 1:
        return tree
    label_of, reach = list(labels), [0.0] * len(labels)
    for (left, right), height in zip(rows, heights, strict=True):
        label_of.append(label_of[left] if label_of[left] == label_of[right] else None)
        reach.append(max(height, reach[left], reach[right]))  # Rounding can put a child higher.
    undone = [label is None for label in label_of[len(labels) :]]
    if undone == sorted(undone):
        return tree
    order = sorted(range(len(rows)), key=lambda row: (reach[len(labels) + row], undone[row]))
    return reordered(tree, order) if [undone[row] for row in order] == sorted(undone) else tree


def _numbered(answer: Answer) -> list[Any]:
    return [answer.get("n_clusters"), answer.get("labels")]


def _partition(answer: Answer) -> list[Any]:
    count, labels = _numbered(answer)
    first: dict[str, int] = {}
    renumbered = (
        [first.setdefault(str(label), len(first)) for label in labels]
        if isinstance(labels, list)
        else None
    )
    return [count, renumbered]


def _evidence(one: Observation) -> str:
    request, right = one.case.request, one.case.expected
    name = "labels" if one.answer.get("n_clusters") == right["n_clusters"] else "n_clusters"
    got, wanted = (str(side.get(name)) for side in (one.answer, right))
    where = f"on {shown(request['samples'])} ({one.case.id})"
    if name not in one.answer:
        return f"{where}, {name} is missing; a port that returns only a tree needs --no-labels"
    if max(len(got), len(wanted)) > 80:
        return f"{where}, {name} is not what its own tree gives"
    return f"{where}, {name} is {got}, and its own tree gives {wanted}"
