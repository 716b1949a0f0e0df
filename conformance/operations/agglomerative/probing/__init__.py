"""Locating a port's faults stage by stage, going on each time with the port's own values."""

from collections.abc import Iterator, Sequence

from conformance.operations.agglomerative.probing.arithmetic import Arithmetic
from conformance.operations.agglomerative.probing.cuts import locate_cuts
from conformance.operations.agglomerative.probing.distances import Distances
from conformance.operations.agglomerative.probing.questions import (
    Questions,
    children_of,
    clusters_of,
    sorted_heights,
    tree_of,
)
from conformance.operations.agglomerative.probing.spelling import locate_spelling
from conformance.operations.agglomerative.probing.trees import locate_trees
from conformance.operations.agglomerative.probing.updates import Updates
from conformance.protocol.probing import Comparison, Location, Observation, Probing

TREE = ("distances", "search", "update", "order", "printing")


def probe(seen: Sequence[Observation], labels: bool) -> Probing:
    good = [one for one in seen if "error" not in one.case.expected]
    answered = [one for one in good if one.answer.keys() - {"error"}]
    if not answered or any("connectivity" in one.case.request for one in seen):
        return None  # Under a graph, a probe without one would run other code.
    if misspelt := locate_spelling(answered):
        return misspelt
    differing = [
        one
        for one in answered
        if not one.passes and tree_of(one.answer) != tree_of(one.case.expected)
    ]
    location, arithmetic = Location(), Arithmetic()
    whole = Comparison(TREE, answered, tree_of)
    if differing:
        questions = Questions(answered[0].case.request["linkage"])
        distances, updates = Distances(questions, differing), Updates(questions)
        yield from questions.ask()
        distances.follow_up(updates.lines, updates.lengths, _thresholds(answered))
        yield from questions.ask()
        arithmetic = Arithmetic.of(distances, updates, labels)
        location.evidence |= arithmetic.evidence
        location.right += arithmetic.right
        location.shown |= arithmetic.shown
        judged = locate_trees(location, answered, differing, arithmetic)
        on_probes = [
            ("printing", distances.written, tree_of),
            ("distances", [*distances.written, *distances.measured], sorted_heights),
            ("update", updates.seen, sorted_heights),
            ("order", updates.seen, children_of),
        ]
        located, passing = location.located, [one for one in answered if one.passes]
        location.comparisons += [
            Comparison(TREE, probes + passing, view, (stage,), is_counted=False)
            for stage, probes, view in on_probes
            if stage in located and probes
        ]
        location.comparisons.append(whole)
        if located.keys() & {"search", "order"}:  # Rows in another order can hide another search.
            trees = judged if "search" in located else answered
            by_clusters = Comparison(
                TREE, trees, clusters_of, ("search",), is_counted=False, is_telling=True
            )
            location.comparisons += [
                by_clusters,
                Comparison(TREE, answered, tree_of, ("order",), False),
            ]
        arithmetic.take_blame(location, seen)
    else:
        location.right += TREE
        location.comparisons.append(whole)
    if labels:
        locate_cuts(location, answered, arithmetic.as_read)
    return location


def _thresholds(answered: Sequence[Observation]) -> Iterator[float]:
    asked = (one.case.request.get("distance_threshold") for one in answered if not one.passes)
    return (float(threshold) for threshold in asked if threshold)
