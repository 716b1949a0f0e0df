"""New requests like those of the suite."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.families import FAMILIES, Samples
from conformance.operations.pca import TOLERANCE
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import Draws

DATASETS = (
    "alphabet", "signed", "binary", "shuffled", "duplicates", "mirrored", "nested", "tenths", "floats",
)  # fmt: skip


def drawn_request(draws: Draws, samples: Samples) -> Request:
    n, features = len(samples), len(samples[0])
    count = draws.between(1, min(n, features))
    choices: list[Any] = [None, count, count, draws.choice([0.3, 0.5, 0.75, 0.9, 0.99])]
    wanted = draws.choice(choices + ["mle"] * (n > features > 2))
    return {
        "op": "pca",
        "samples": samples,
        **({} if wanted is None else {"n_components": wanted}),
        "whiten": draws.choice([False, False, True]),
        "svd_solver": draws.choice(["auto", "auto", "auto", "full", "covariance_eigh"]),
    }


def _drafts(draws: Draws) -> Iterator[Draft]:
    while True:
        shape = (
            draws.choice([*range(2, 13), 17, 24, 33, 48]),
            draws.choice([1, 2, 2, 3, 3, 4, 5, 9]),
        )
        samples = FAMILIES[draws.choice(DATASETS)](draws, *shape)
        yield Draft(drawn_request(draws, samples), "", TOLERANCE)


FRESH = {"pca": _drafts}
