"""The `regression` suite: corners by name, then drawn requests, then refusals."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.recipes import numbered_drafts
from conformance.operations.regression import ERRORS, SHARES
from conformance.operations.regression.fresh import RECIPES
from conformance.operations.regression.screening import is_robust
from conformance.protocol.case import Draft

NAMED: dict[str, tuple[str, list[Any], list[Any]]] = {
    "one-sample": ("There is one sample.", [3], [5]),
    "one-sample-right": ("There is one sample, predicted right.", [3], [3]),
    "one-row": ("There is one sample, with two outputs.", [[3, 1]], [[5, 1]]),
    "two-samples": ("Two samples are enough for every score.", [1, 3], [2, 2]),
    "perfect": ("The prediction is right.", [1, 2, 4], [1, 2, 4]),
    "shifted": ("The prediction is off by a constant.", [1, 2, 4], [4, 5, 7]),
    "backwards": ("The prediction is worse than the mean.", [1, 2, 3], [3, 2, 1]),
    "constant-right": ("The truth is constant, and predicted right.", [7, 7, 7], [7, 7, 7]),
    "constant-shifted": ("The truth and the error are constant.", [7, 7, 7], [9, 9, 9]),
    "constant-missed": ("The truth is constant, and the error is not.", [7, 7, 7], [7, 7, 8]),
    "all-constant": ("No output's truth varies.", [[1, 2], [1, 2]], [[1, 2], [1, 3]]),
    "all-constant-three": ("No output's truth varies.", [[0, 2, 5]] * 2, [[0, 2, 5], [0, 1, 5]]),
    "all-constant-right": ("No output varies or is missed.", [[4, 2]] * 3, [[4, 2]] * 3),
}
TABLES = {"y_true": [[1, 2], [2, 5], [4, 4]], "y_pred": [[1, 3], [2, 4], [3, 4]]}
REFUSED: dict[str, dict[str, Any]] = {
    "no-samples": {"y_true": [], "y_pred": []},
    "unequal-lengths": {"y_pred": [1, 2]},
    "one-prediction-for-all": {"y_pred": [2]},
    "unequal-outputs": {"y_pred": TABLES["y_pred"]},
    "ragged-rows": TABLES | {"y_pred": [[1, 3], [2], [3, 4]]},
    "nan-truth": {"y_true": [1, "NaN", 4]},
    "infinite-prediction": {"y_pred": [1, "Infinity", 4]},
    "too-few-weights": {"sample_weight": [1, 2]},
    "zero-weights": {"sample_weight": [0, 0, 0]},
    "nan-weight": {"sample_weight": [1, "NaN", 1]},
    "weight-of-the-only-output": {"multioutput": [1]},
    "too-many-output-weights": TABLES | {"multioutput": [1, 2, 3]},
}


def drafts() -> Iterator[Draft]:
    for op, fill in RECIPES.items():
        good = (*_named(op), *numbered_drafts(op, fill, 72 if op in ERRORS else 144))
        yield from (draft for draft in good if is_robust(draft.request))
        by_variance = {"variance-weighted": TABLES | {"multioutput": "variance_weighted"}}
        for name, fields in (REFUSED | (by_variance if op in ERRORS else {})).items():
            request = {
                "id": f"{op}/refuse/{name}",
                "op": op,
                "y_true": [1, 2, 4],
                "y_pred": [1, 3, 3],
            }
            yield Draft(request | fields, "Must be refused.")


def _named(op: str) -> Iterator[Draft]:
    for name, (note, true, predicted) in NAMED.items():
        variants: dict[str, dict[str, Any]] = {"default": {}}
        if op in SHARES:
            variants["not-finite"] = {"force_finite": False}
        if op in SHARES and isinstance(true[0], list):
            variants["variance-weighted"] = {"multioutput": "variance_weighted"}
        for variant, options in variants.items():
            request = {
                "id": f"{op}/{name}/{variant}",
                "op": op,
                "y_true": true,
                "y_pred": predicted,
            }
            yield Draft(request | options, note)


DRAFTS = {"regression": drafts}
