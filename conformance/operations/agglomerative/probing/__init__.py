"""Locating a port's faults stage by stage, going on each time with the port's own values."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.operations.agglomerative.probing.arithmetic import Arithmetic
from conformance.operations.agglomerative.probing.cuts import locate_cuts, prints_float32
from conformance.operations.agglomerative.probing.distances import Distances
from conformance.operations.agglomerative.probing.questions import (
    Questions,
    children_of,
    clusters_of,
    heights_of,
    sorted_heights,
    tree_of,
)
from conformance.operations.agglomerative.probing.spelling import locate_spelling
from conformance.operations.agglomerative.probing.trees import locate_trees
from conformance.operations.agglomerative.probing.updates import Updates
from conformance.protocol.probing import Comparison, Location, Observation, Probing

TREE = ("distances", "search", "update", "order", "printing")
_on_trees = partial(Comparison, TREE, ignored=("id", "n_clusters", "distance_threshold"))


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
    whole = _on_trees(answered, tree_of)
    if differing:
        questions = Questions(answered[0].case.request["linkage"])
        distances, updates = Distances(questions, differing), Updates(questions)
        yield from questions.ask()
        distances.follow_up(updates.lines, updates.lengths, _thresholds(answered))
        yield from questions.ask()
        arithmetic = Arithmetic.of(distances, updates, labels)
        location.evidence |= arithmetic.evidence
        location.proven = set(arithmetic.evidence)
        location.right += arithmetic.right
        location.shown |= arithmetic.shown
        judged = locate_trees(location, answered, differing, arithmetic)
        lines, pairs = distances.written, distances.measured
        if arithmetic.is_stored_short and all(map(prints_float32, answered)):
            lines, pairs, floats = ([*map(_in_float32, some)] for some in (lines, pairs, answered))
            whole = _on_trees(floats, tree_of)
        passing = [one for one in answered if one.passes and _has_one_order(one)]
        on_probes = [
            ("printing", lines + passing, tree_of),
            ("distances", lines + pairs + passing, sorted_heights),
            ("update", [*filter(_has_one_order, updates.seen), *passing], sorted_heights),
            ("order", updates.seen, children_of),
        ]
        located = location.located
        location.comparisons += [
            _on_trees(probes, view, (stage,), is_counted=False)
            for stage, probes, view in on_probes
            if stage in located and probes
        ]
        parted = []
        if located.keys() & {"search", "order"}:  # Rows in another order can hide another search.
            trees = judged if "search" in located else answered
            parted = [
                _on_trees(trees, clusters_of, ("search",), False, is_telling=True),
                _on_trees(answered, tree_of, ("order",), False, is_telling=True),
            ]
        has_both = "order" in located and "search" in location.evidence
        location.comparisons += [*parted, whole] if has_both else [whole, *parted]
        arithmetic.take_blame(location, seen)
    else:
        location.right += TREE
        location.comparisons.append(whole)
    if labels:
        locate_cuts(location, answered, arithmetic.as_read)
    return location


def _has_one_order(one: Observation) -> bool:
    """Each merge takes in the last one's cluster, so any search updates in the same order."""
    rows = one.case.expected["children"]
    return all(node in row for node, row in enumerate(rows[1:], len(rows) + 1))


def _thresholds(answered: Sequence[Observation]) -> Iterator[float]:
    asked = (one.case.request.get("distance_threshold") for one in answered if not one.passes)
    return (float(threshold) for threshold in asked if threshold)


def _in_float32(one: Observation) -> Observation:
    """With the floats that its digits stand for, which are what a replay gives."""
    if one.passes or not (heights := heights_of(one.answer)):
        return one
    with np.errstate(all="ignore"):
        floats = single_precision(np.array(heights)).tolist()
    return one._replace(answer=one.answer | {"distances": floats})
