"""The `classification` suite: corners by name, then drawn requests, then refusals."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.recipes import numbered_drafts
from conformance.operations.classification import AREAS, CURVES, RATIOS
from conformance.operations.classification.fresh import RECIPES
from conformance.operations.classification.refusals import refusals
from conformance.operations.classification.screening import is_robust, tolerance_of
from conformance.protocol.case import Draft
from conformance.protocol.draws import SeededDraws

Named = dict[str, tuple[str, list[Any], list[Any]]]
"""A note, the truth, and the predictions or scores."""

DRAWN = {"accuracy_score": 48, "auc": 40, "roc_auc_score": 192, "f1_score": 144}
USUALLY_DRAWN = 96

TWO_LABELS: Named = {
    "one-sample": ("One sample, which is a hit.", [1], [1]),
    "only-negatives": ("The positive label is on neither side.", [0, 0], [0, 0]),
    "none-predicted": ("Nothing is predicted as positive.", [0, 1, 1], [0, 0, 0]),
    "none-true": ("Nothing is truly positive.", [0, 0, 0], [0, 1, 1]),
    "all-wrong": ("There are no hits, but no divisor is 0.", [0, 1, 1], [1, 0, 0]),
}
MORE_LABELS: Named = {
    "unused-numbers": (
        "Numbers between the labels are no labels.",
        [1, 4, 4, 1, 6],
        [1, 4, 1, 1, 6],
    ),
    "one-sided": ("Each side has a label that the other lacks.", [0, 0, 1, 2], [0, 3, 1, 1]),
    "code-points": (
        "Text sorts by code point, which is not the order of UTF-16.",
        ["\U0001f600", "\uff21", "\uff21", "a"],
        ["\U0001f600", "\uff21", "a", "a"],
    ),
}
RANKINGS: Named = {
    "one-sample": ("One sample, which is positive.", [1], [3]),
    "no-positives": ("There are no positives.", [0, 0, 0], [0.25, 0.5, 0.75]),
    "no-positives-tied": ("There are no positives, and one score.", [0, 0], [2, 2]),
    "no-negatives": ("There are no negatives.", [1, 1, 1], [1, 2, 2]),
    "all-tied": ("Every score is the same.", [0, 1, 1, 0, 1], [4, 4, 4, 4, 4]),
    "perfect": ("Every positive outscores every negative.", [0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6]),
    "backwards": ("Every negative outscores every positive.", [1, 1, 0, 0], [1, 2, 3, 4]),
    "ties-apart": (
        "Tied scores are not neighbours in the input.",
        [1, 0, 0, 1, 0],
        [3, 1, 3, 7, 2],
    ),
    "tie-of-three": ("A tie across the classes is one point.", [1, 1, 0, 0], [4, 4, 4, 1]),
    "runs": ("A point ends a run of tied scores.", [1, 1, 0, 0, 1, 0], [8, 6, 6, 2, 2, 2]),
    "uneven-line": (
        "Points on a line stay if they are unevenly spaced.",
        [1, 1, 1, 1, 1, 0],
        [9, 8, 7, 7, 6, 1],
    ),
    "signed-zeros": ("The two zeros tie.", [1, 0, 1, 0], [0.0, -0.0, 0.0, -0.0]),
}


def drafts() -> Iterator[Draft]:
    yield from _named_predictions()
    yield from _named_rankings()
    for op, fill in RECIPES.items():
        drawn = numbered_drafts(op, fill, DRAWN.get(op, USUALLY_DRAWN), tolerance_of)
        yield from (draft for draft in drawn if is_robust(draft.request))
    yield _many_pairs()
    yield from refusals()


def _draft(op: str, dataset: str, variant: str, note: str, **fields: Any) -> Draft:
    return Draft({"id": f"{op}/{dataset}/{variant}", "op": op} | fields, note)


def _named_predictions() -> Iterator[Draft]:
    for name, (note, true, predicted) in (TWO_LABELS | MORE_LABELS).items():
        data = {"y_true": true, "y_pred": predicted}
        for op in ("accuracy_score", "confusion_matrix", *(RATIOS if name in TWO_LABELS else ())):
            yield _draft(op, name, "default", note, **data)
        for op in RATIOS:
            for average in ("macro", "weighted", "none") if name in MORE_LABELS else ():
                yield _draft(op, name, average, note, **data, average=average)
            for value in (1, "NaN") if name in TWO_LABELS else ():
                variant = f"undefined-{value}".lower()
                yield _draft(op, name, variant, note, **data, zero_division=value)
    data = {"y_true": [0, 0, 0], "y_pred": [0, 1, 1]}
    note = "No listed label has support, so the weighted mean is a plain one."
    for op in RATIOS:
        options = {"labels": [1, 2], "average": "weighted", "zero_division": 1}
        yield _draft(op, "no-support", "weighted", note, **data, **options)


def _named_rankings() -> Iterator[Draft]:
    for name, (note, true, scores) in RANKINGS.items():
        data = {"y_true": true, "y_score": scores}
        for op in (*CURVES, *AREAS):
            yield _draft(op, name, "default", note, **data)
        yield _draft(CURVES[0], name, "every-point", note, **data, drop_intermediate=False)
        yield _draft(CURVES[1], name, "thinned", note, **data, drop_intermediate=True)
    for op in CURVES:
        note = "With pos_label, every other label is negative."
        data = {"y_true": [0, 2, 1, 2, 1], "y_score": [1, 3, 3, 2, 1]}
        yield _draft(op, "three-labels", "pos-label", note, **data, pos_label=2)
    for op in (*CURVES, *AREAS):
        note = "A sample of weight 0 gives no threshold."
        data = {"y_true": [0, 1, 0, 1], "y_score": [9, 5, 3, 2]}
        yield _draft(
            op, "weightless-top", "whole-weights", note, **data, sample_weight=[0, 1, 2, 1]
        )


def _many_pairs() -> Draft:
    """With as few samples as can make 2**31 pairs of a positive and a negative."""
    true = [0, 1] * 46_341
    noise = SeededDraws("many-pairs").integers(len(true), 7)
    scores = [3 * label + extra for label, extra in zip(true, noise, strict=True)]
    note = "Positives times negatives overflows a signed 32-bit integer."
    return _draft(AREAS[0], "many-pairs", "default", note, y_true=true, y_score=scores)


DRAFTS = {"classification": drafts}
