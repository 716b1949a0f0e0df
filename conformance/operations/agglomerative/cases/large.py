"""The `large` suite: traps that only size springs. Regular data keeps the answers compressible."""

from collections.abc import Iterator
from itertools import product

from conformance.datasets.families import dataset
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import (
    any_count,
    clustering_request,
    cut_drafts,
)
from conformance.protocol.case import Draft

DEPTH = 3000
MIDDLE = (("alphabet", 600, 3), ("shuffled", 1100, 2), ("signed", 2100, 3))
"""Past 512, 1,024 and 2,048 samples, where ports switch to a blocked or parallel path."""
PAST_32_BITS = 46_342
"""The least n for which n * (n - 1) overflows a signed 32-bit integer."""


def drafts() -> Iterator[Draft]:
    widening = [[i * (i + 1) // 2] for i in range(DEPTH + 1)]
    for k in (1, 2, 10):
        request = clustering_request(f"single/deep-{DEPTH}/k{k}", widening, "single", n_clusters=k)
        yield Draft(request, "A tree 3,000 merges deep, which overflows a recursive walk.")
    narrowing = widening[::-1]
    for linkage in ("ward", "complete", "average"):
        request = clustering_request(
            f"{linkage}/long-chain-{DEPTH}/k3", narrowing, linkage, n_clusters=3
        )
        yield Draft(request, "The neighbour chain grows as long as the data.")
        request = clustering_request(
            f"{linkage}/signed-10000x3/k7", dataset("signed", 10_000, 3), linkage, n_clusters=7
        )
        yield Draft(request, "A cubic search would not finish.")
    for period in (5, 50, 500):
        runs = [[i // period % 97] for i in range(PAST_32_BITS)]
        request = clustering_request(
            f"single/runs-of-{period}-{PAST_32_BITS}/k4", runs, "single", n_clusters=4
        )
        yield Draft(request, "n * (n - 1) overflows 32 bits, and a full matrix would take 17 GB.")
    for (family, n, features), linkage in product(MIDDLE, LINKAGES):
        name, samples = f"{family}-{n}x{features}", dataset(family, n, features)
        for draft in cut_drafts(name, samples, linkage, [[any_count]]):
            yield Draft(draft.request, "Ties must break as they do on small input.")
