"""The `score-options` suite."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from conformance.operations.scores.fresh import OPTIONS, drawn
from conformance.operations.scores.notes import note_for
from conformance.operations.scores.screening import is_robust
from conformance.operations.scores.tolerances import TOLERANCES
from conformance.protocol.case import Draft
from conformance.protocol.draws import SeededDraws

EACH = 8
LINE = {"samples": [[0], [1], [5], [6], [20]], "labels": [0, 0, 1, 1, 2]}
MATRIX = [[0, 1, 5, 6], [1, 0, 4, 7], [5, 4, 0, 2], [6, 7, 2, 0]]
LABELINGS = {"labels_true": [0, 0, 1, 1], "labels_pred": [0, 1, 1, 1]}
SILHOUETTES: dict[str, dict[str, Any]] = {
    "integer-matrix": {"samples": MATRIX},
    "all-zero-matrix": {"samples": [[0] * 4] * 4},
    "negative-zero-matrix": {
        "samples": [[0, -0.0, 0, 3], [0, 0, -0.0, 3], [-0.0, 0, 0, 1], [3, 3, 1, 0]]
    },
    "refuse/matrix-not-square": {"samples": [row[:3] for row in MATRIX]},
    "refuse/diagonal-not-zero": {"samples": [[1, 1, 5, 6], *MATRIX[1:]]},
    "refuse/negative-distance": {"samples": [[0, -1, 5, 6], *MATRIX[1:]]},
    "refuse/unknown-metric": {"samples": MATRIX, "metric": "nearest"},
}
OTHERS: list[tuple[str, str, dict[str, Any]]] = [
    ("silhouette_samples", "with-a-singleton", LINE),
    ("silhouette_samples", "interleaved", LINE | {"labels": [7, -1, 7, -1, 7]}),
    ("silhouette_samples", "refuse/one-cluster", LINE | {"labels": [0] * 5}),
    ("silhouette_samples", "refuse/only-singletons", LINE | {"labels": [0, 1, 2, 3, 4]}),
    ("v_measure_score", "refuse/negative-beta", LABELINGS | {"beta": -1}),
    (
        "normalized_mutual_info_score",
        "refuse/unknown-mean",
        LABELINGS | {"average_method": "median"},
    ),
    ("adjusted_mutual_info_score", "refuse/unknown-mean", LABELINGS | {"average_method": "median"}),
    *(
        (op, name, {"labels": [0, 0, 1, 1], "metric": "precomputed"} | fields)
        for op in ("silhouette_score", "silhouette_samples")
        for name, fields in SILHOUETTES.items()
    ),
]


def drafts() -> Iterator[Draft]:
    for op, options in OPTIONS:
        stem = f"{op}/{'-'.join(f'{name}-{value}' for name, value in options.items())}"
        seeded = (drawn(SeededDraws(f"{stem}-{seed}"), op, options) for seed in count())
        usable = (draft for draft in seeded if _has_a_score(draft) and is_robust(draft.request))
        for number, draft in enumerate(islice(usable, EACH)):
            yield Draft({"id": f"{stem}/{number}"} | draft.request, draft.note, draft.tolerance)
    for op, name, fields in OTHERS:
        yield Draft({"id": f"{op}/{name}", "op": op, **fields}, note_for(op, name), TOLERANCES[op])


def _has_a_score(draft: Draft) -> bool:
    labels = draft.request.get("labels")
    return labels is None or 1 < len(set(labels)) < len(labels)
