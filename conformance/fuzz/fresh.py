"""Batches of new cases. A batch depends on the seed and its number, and on nothing else."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from conformance.cases.model import Case
from conformance.datasets.draws import Draws, SeededDraws
from conformance.datasets.families import FAMILIES
from conformance.operations.agglomerative import clustering_answer
from conformance.operations.agglomerative.cases.cuts import COUNTS, THRESHOLDS, clustering_request
from lodestar_ref import build_tree, cut_tree

BATCH = 256
SIZES = (*range(2, 13), *range(4, 9), 14, 17, 20, 24, 33, 48)
"""Mostly small, which is quick and shrinks well; rounding and sorting faults need the larger."""
FEATURES = (1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5, 8, 17)
_NAMES = list(FAMILIES)


def fresh_batch(seed: int, number: int, linkages: Sequence[str]) -> list[Case]:
    cases = _endless(SeededDraws(f"fuzz-{seed}-{number}"), f"fuzz-{seed}-{number}", linkages)
    return [next(cases) for _ in range(BATCH)]


def _endless(draws: Draws, prefix: str, linkages: Sequence[str]) -> Iterator[Case]:
    for turn in count():
        family = draws.choice(_NAMES)
        samples = FAMILIES[family](draws, draws.choice(SIZES), draws.choice(FEATURES))
        points = np.array(samples, dtype=np.float64)
        for linkage in linkages:
            tree = build_tree(points, linkage)
            heights = tree.distances.tolist()
            for pool in (COUNTS, THRESHOLDS):
                cut = draws.choice(pool)(draws, heights)
                case_id = f"{linkage}/{prefix}-{turn}-{family}/{cut.name}"
                request = clustering_request(case_id, samples, linkage, **cut.fields)
                yield Case(
                    request=request, expected=clustering_answer(cut_tree(tree, **cut.fields))
                )
