"""New cases, which the `score-options` suite draws on too."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.families import FAMILIES
from conformance.operations.scores import CLUSTER_SCORES, LABEL_SCORES
from conformance.operations.scores.tolerances import ANGULAR, TOLERANCES
from conformance.protocol.case import Draft
from conformance.protocol.draws import Draws

DATA = ("alphabet", "signed", "binary", "duplicates", "shuffled", "mirrored")
METRICS = (
    "euclidean", "manhattan", "chebyshev", "sqeuclidean", "hamming", "jaccard", "cosine",
    "correlation", "precomputed",
)  # fmt: skip
OPTIONS: list[tuple[str, dict[str, Any]]] = [
    *((f"{kind}_mutual_info_score", {"average_method": method})
      for kind in ("normalized", "adjusted") for method in ("min", "geometric", "arithmetic", "max")),
    *(("v_measure_score", {"beta": beta}) for beta in (0.25, 1, 2, 3.5)),
    *((f"silhouette_{kind}", {"metric": metric}) for kind in ("score", "samples") for metric in METRICS),
]  # fmt: skip


def drawn(draws: Draws, op: str, options: dict[str, Any]) -> Draft:
    metric = options.get("metric")
    angular = metric in ("cosine", "correlation")
    n, groups = draws.between(4, 12 if angular else 40), draws.between(2, 5)
    labels = draws.integers(n, groups)
    if op in LABEL_SCORES:
        pred = [label // 2 if draws.between(0, 1) else draws.between(0, 4) for label in labels]
        fields: dict[str, Any] = {"labels_true": labels, "labels_pred": pred}
    elif metric == "precomputed":
        cells = draws.rows(n, n, 6)
        matrix = [[cell * (i != j) for j, cell in enumerate(row)] for i, row in enumerate(cells)]
        fields = {"samples": matrix, "labels": labels}
    else:
        features = draws.between(4, 9) if angular else draws.between(1, 5)
        fields = {"samples": FAMILIES[draws.choice(DATA)](draws, n, features), "labels": labels}
    note = " ".join(
        f"Catches a wrong formula where {name} is {value}." for name, value in options.items()
    )
    return Draft({"op": op, **fields, **options}, note, ANGULAR if angular else TOLERANCES[op])


def _scores(draws: Draws) -> Iterator[Draft]:
    while True:
        yield drawn(draws, draws.choice((*LABEL_SCORES, *CLUSTER_SCORES)), {})


def _options(draws: Draws) -> Iterator[Draft]:
    while True:
        yield drawn(draws, *draws.choice(OPTIONS))


FRESH = {"scores": _scores, "score-options": _options}
