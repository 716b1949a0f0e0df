"""Any choice among tied bridges is legal, however many ways there are, and nothing else is."""

from itertools import product
from math import prod

import numpy as np
import pytest

from conformance.datasets.neighbours import neighbour_edges
from conformance.operations import judge, reference_answer
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.legality import bridging
from conformance.operations.agglomerative.legality.graphs import bridge_choices, graph_fault
from conformance.protocol.case import Case, Tolerance
from conformance.protocol.draws import SeededDraws
from conformance.protocol.verdicts import Grade

TOLERANCE = Tolerance(1e-9, 1e-12)
ROWS = [[int(x), int(y)] for x, y in "31 10 22 20 12 13 23 00 00 11 02 03 21 13".split()]  # noqa: SIM905


def problem(samples, linkage, edges, metric="euclidean"):
    fields = {"samples": samples, "linkage": linkage, "metric": metric, "connectivity": edges}
    request = {"id": "x", "op": "agglomerative", "n_clusters": 2, **fields}
    return request, list(bridge_choices(request, TOLERANCE))


def bridged(request, bridges):
    return request | {"connectivity": [*request["connectivity"], *map(list, bridges)]}


def grade(request, answer):
    return judge(Case(request=request, expected=reference_answer(request)), answer).grade


def test_the_last_of_640_ways_is_legal():
    request, choices = problem(ROWS, "average", neighbour_edges(ROWS, 1))
    assert prod(map(len, choices)) == 640
    answer = reference_answer(bridged(request, [pairs[-1] for pairs in choices]))
    assert grade(request, answer) == Grade.VALID


@pytest.mark.parametrize("linkage", LINKAGES)
def test_any_of_millions_of_ways_is_legal(linkage):
    draws, most = SeededDraws(f"many-{linkage}"), 0
    for _ in range(12):
        samples = draws.rows(draws.between(16, 24), 3, 3)
        request, choices = problem(samples, linkage, neighbour_edges(samples, 1))
        most = max(most, prod(map(len, choices)))
        answer = reference_answer(bridged(request, map(draws.choice, choices)))
        assert grade(request, answer).at_least(Grade.VALID)
    assert most > 10**6


@pytest.mark.parametrize(
    ("linkage", "metric"),
    [*((linkage, "euclidean") for linkage in LINKAGES), *product(LINKAGES[1:], ["precomputed"])],
)
def test_the_search_agrees_with_trying_every_way(linkage, metric):
    draws, verdicts = SeededDraws(f"few-{linkage}"), []
    while len(verdicts) < 40:
        n = draws.between(5, 9)
        samples = draws.rows(n, 2 if metric == "euclidean" else n, 3)
        request, choices = problem(samples, linkage, draws.rows(n // 2 + 1, 2, n), metric)
        if 1 < prod(map(len, choices)) <= 24:
            bridges = [*map(draws.choice, choices), *draws.rows(len(verdicts) % 3, 2, n)]
            answer = reference_answer(bridged(request, bridges))
            tree = answer["children"], answer["distances"], TOLERANCE
            legal = any(not graph_fault(bridged(request, way), *tree) for way in product(*choices))
            assert (graph_fault(request, *tree) is None) == legal
            verdicts.append(legal)
    assert 0 < np.mean(verdicts) < 1


def test_past_its_budget_the_search_says_so(monkeypatch):
    monkeypatch.setattr(bridging, "BUDGET", 5)
    request, choices = problem(ROWS, "average", neighbour_edges(ROWS, 1))
    answer = reference_answer(bridged(request, [pairs[-1] for pairs in choices]))
    assert grade(request, answer) == Grade.UNDECIDED
