"""Locating a port's faults stage by stage, going on each time with the port's own values."""

from collections.abc import Sequence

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
from conformance.operations.agglomerative.probing.trees import locate_trees
from conformance.operations.agglomerative.probing.updates import Updates
from conformance.protocol.probing import Comparison, Location, Observation, Probing

TREE = ("distances", "search", "update", "order", "printing")


def probe(seen: Sequence[Observation], labels: bool) -> Probing:
    good = [one for one in seen if "error" not in one.case.expected]
    answered = [one for one in good if one.answer.keys() - {"error"}]
    if not answered or any("connectivity" in one.case.request for one in seen):
        return None  # Under a graph, a probe without one would run other code.
    differing = [
        one
        for one in answered
        if not one.passes and tree_of(one.answer) != tree_of(one.case.expected)
    ]
    location = Location()
    whole = Comparison(TREE, answered, tree_of)
    if differing:
        questions = Questions(answered[0].case.request["linkage"])
        distances, updates = Distances(questions, differing), Updates(questions)
        yield from questions.ask()
        distances.follow_up(updates.lengths)
        yield from questions.ask()
        arithmetic = Arithmetic.of(distances, updates, labels)
        location.evidence |= arithmetic.evidence
        location.right += arithmetic.right
        judged = locate_trees(location, answered, differing, arithmetic)
        on_probes = [
            ("printing", distances.written, tree_of),
            ("distances", [*distances.written, *distances.measured], sorted_heights),
            ("update", updates.seen, sorted_heights),
            ("order", updates.seen, children_of),
        ]
        located = set[str]().union(*location.stages.values())
        location.comparisons += [
            Comparison(TREE, probes, view, (stage,), is_counted=False)
            for stage, probes, view in on_probes
            if stage in located and probes
        ]
        location.comparisons.append(whole)
        if located & {"search", "order"}:  # Rows in another order can hide another search.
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
        locate_cuts(location, answered)
    return location
