"""Bad requests, each bad in one way."""

from collections.abc import Iterator
from typing import Any

from conformance.operations.classification import AREAS, CURVES, RATIOS
from conformance.protocol.case import Draft

Faults = dict[str, dict[str, Any]]
"""By name, the fields that spoil a good request."""

TABLE = [[0, 1], [1, 1], [1, 0]]
TABLES = {"y_true": TABLE, "y_pred": TABLE}
VOTES = [[0.5, 0.25, 0.25], [0.25, 0.5, 0.25], [0.25, 0.25, 0.5]]
THREE = {"y_true": [0, 1, 2], "y_score": VOTES}
OVR, OVO = THREE | {"multi_class": "ovr"}, THREE | {"multi_class": "ovo"}

WEIGHTS: Faults = {
    "too-few-weights": {"sample_weight": [1, 2]},
    "zero-weights": {"sample_weight": [0, 0, 0]},
    "nan-weight": {"sample_weight": [1, "NaN", 1]},
}
PREDICTIONS: Faults = WEIGHTS | {
    "no-samples": {"y_true": [], "y_pred": []},
    "unequal-lengths": {"y_pred": [0, 1]},
    "fractional-labels": {"y_pred": [0.25, 0.75, 0.5]},
    "text-against-numbers": {"y_pred": ["0", "1", "1"]},
    "table-against-labels": {"y_pred": TABLE},
}
CONFUSION: Faults = {
    "tables": TABLES,
    "no-labels": {"labels": []},
    "labels-not-in-truth": {"y_pred": [0, 2, 1], "labels": [2, 3]},
}
RATIO: Faults = {
    "binary-of-three": {"y_true": [0, 1, 2]},
    "binary-of-three-in-all": {"y_pred": [1, 2, 1]},
    "binary-of-tables": TABLES,
    "absent-pos-label": {"pos_label": 2},
    "text-without-pos-label": {"y_true": ["a", "b", "b"], "y_pred": ["b", "b", "a"]},
    "samples-without-tables": {"average": "samples"},
    "no-such-column": TABLES | {"average": "macro", "labels": [0, 2]},
    "zero-division-of-two": {"zero_division": 2},
}
RANKING: Faults = WEIGHTS | {
    "no-samples": {"y_true": [], "y_score": []},
    "unequal-lengths": {"y_score": [1, 2]},
    "fractional-labels": {"y_true": [0.25, 0.75, 0.25]},
    "nan-score": {"y_score": [1, "NaN", 2]},
    "infinite-score": {"y_score": [1, "Infinity", 2]},
    "two-columns-for-two-classes": {"y_score": [[0.75, 0.25], [0.5, 0.5], [0.25, 0.75]]},
    "one-column-for-three-classes": {"y_true": [0, 1, 2]},
}
CURVE: Faults = {
    "one-two-without-pos-label": {"y_true": [1, 2, 2]},
    "text-without-pos-label": {"y_true": ["a", "b", "b"]},
    "tables": {"y_true": TABLE, "y_score": TABLE},
}
ROC_AUC: Faults = {
    "no-multi-class": THREE,
    "rows-not-adding-to-one": OVR | {"y_score": [*VOTES[:2], [0.25, 0.25, 0.501]]},
    "more-columns-than-classes": OVR | {"y_true": [0, 1, 1]},
    "unsorted-labels": OVR | {"labels": [2, 0, 1]},
    "unlisted-label": OVR | {"labels": [0, 1, 3]},
    "ovr-by-samples": OVR | {"average": "samples"},
    "ovo-micro": OVO | {"average": "micro"},
    "ovo-with-weights": OVO | {"sample_weight": [1, 2, 1]},
    "partial-of-three": OVR | {"max_fpr": 0.5},
    "max-fpr-of-zero": {"max_fpr": 0},
    "max-fpr-above-one": {"max_fpr": 1.5},
}
AVERAGE_PRECISION: Faults = {
    "absent-pos-label": {"y_true": [0, 2, 2]},
    "pos-label-of-three": THREE | {"pos_label": 2},
    "pos-label-of-tables": {"y_true": TABLE, "y_score": TABLE, "pos_label": 0},
}
AUC: Faults = {
    "no-points": {"x": [], "y": []},
    "one-point": {"x": [1], "y": [1]},
    "unequal-lengths": {"y": [1, 2]},
    "rising-and-falling": {"x": [0, 2, 1]},
}


def refusals() -> Iterator[Draft]:
    predictions = {"y_true": [0, 1, 1], "y_pred": [1, 1, 0]}
    ranking = {"y_true": [0, 1, 1], "y_score": [1, 3, 1]}
    for op, good, faults in (
        ("accuracy_score", predictions, PREDICTIONS),
        ("confusion_matrix", predictions, PREDICTIONS | CONFUSION),
        *((op, predictions, PREDICTIONS | RATIO) for op in RATIOS),
        *((op, ranking, RANKING | CURVE) for op in CURVES),
        ("auc", {"x": [0, 1, 2], "y": [1, 3, 2]}, AUC),
        (AREAS[0], ranking, RANKING | ROC_AUC),
        (AREAS[1], ranking, RANKING | AVERAGE_PRECISION),
    ):
        for name, fields in faults.items():
            yield Draft({"id": f"{op}/refuse/{name}", "op": op} | good | fields, "Must be refused.")
