"""The reference against the installed scikit-learn, to the bit, on fits that are in no fixture."""

import secrets
from collections.abc import Iterator
from itertools import count, islice

import joblib

from benchmarks.timing import Rows, require
from conformance.datasets.families import FAMILIES
from conformance.fuzz.fresh import fresh_batch
from conformance.operations import reference_answer
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import clustering_request
from conformance.operations.agglomerative.cases.graph import graphs
from conformance.protocol.case import Case, Request
from conformance.protocol.draws import SeededDraws
from conformance.runner.run import agrees
from conformance.standalone import scikit
from lodestar_ref.common.metric import METRICS

SHARE = 5000
SMALL_INTEGERS = (
    "alphabet",
    "signed",
    "binary",
    "lattice",
    "shuffled",
    "line",
    "duplicates",
    "simplex",
    "mirrored",
)


def fresh_fits() -> Rows:
    yield ["fits", "count", "seed", "differences"]
    seed = secrets.randbelow(10**6)
    for title, source, total in (
        ("Euclidean", _core, 100_000),
        ("metrics and graphs", _workflow, 20_000),
    ):
        jobs = (joblib.delayed(_differing)(source, seed + share) for share in range(total // SHARE))
        differing = [request for found in joblib.Parallel(-1)(jobs) for request in found]
        require(not differing, f"{len(differing)} fits differ, such as {differing[:1]}")
        yield [title, f"{total:,}", str(seed), str(len(differing))]


def _differing(source, seed: int) -> list[Request]:
    cases = (Case(request=r, expected=scikit.answer(r)) for r in islice(source(seed), SHARE))
    return [case.request for case in cases if not agrees(case, reference_answer(case.request))]


def _core(seed: int) -> Iterator[Request]:
    """One cut of each tree, so that every fit is of its own."""
    for number in count():
        yield from (case.request for case in fresh_batch(seed, number)[number % 2 :: 2])


def _workflow(seed: int) -> Iterator[Request]:
    draws = SeededDraws(f"parity-{seed}")
    for turn in count():
        n, linkage = draws.between(4, 40), draws.choice(LINKAGES[1 - turn % 2 :])
        samples = FAMILIES[draws.choice(SMALL_INTEGERS)](draws, n, draws.between(1, 9))
        options = {"n_clusters": draws.between(1, n - 1)}
        metrics = list(METRICS)
        if turn % 2:
            edges = draws.choice(list(graphs(samples, f"{seed}-{turn}").values()))
            options |= {"connectivity": edges, "compute_full_tree": draws.choice([True, False])}
            metrics = (
                ["euclidean"] if linkage == "ward" else ["euclidean", "manhattan", "precomputed"]
            )
        metric = draws.choice(metrics)
        if metric == "cosine":
            samples = [row if any(row) else [1, *row[1:]] for row in samples]
        yield clustering_request(
            "fresh",
            draws.rows(n, n, 5) if metric == "precomputed" else samples,
            linkage,
            metric,
            **options,
        )
