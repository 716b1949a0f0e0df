"""The counts, points and areas from which the reference makes its answer."""

from collections.abc import Iterator
from typing import Any

from conformance.operations import OPERATIONS, trusted_answer
from conformance.operations.classification import CURVES, FAMILY
from conformance.operations.classification.locating import locate
from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.grading import first_mismatch
from conformance.protocol.substitution import calls_of
from conformance.protocol.wording import departs_at, numbers
from conformance.text import one_line
from lodestar_ref.classification.areas import precision_recall_area, roc_area, trapezoids
from lodestar_ref.classification.confusion import cross_counts, is_right
from lodestar_ref.classification.counts import binary_labels, through_misses
from lodestar_ref.classification.curves import Points, points_of, thinned
from lodestar_ref.classification.labels import labels_to_report
from lodestar_ref.classification.ratios import divide

MOST_LINES = 60
MOST_POINTS = 20


def _points(points: Points) -> Iterator[str]:
    yield "at or above each distinct score:"
    for negatives, positives, threshold in list(zip(*points, strict=True))[:MOST_POINTS]:
        yield f"  {float(threshold)!r}: {negatives:g} negative, {positives:g} positive"
    if len(points.thresholds) > MOST_POINTS:
        yield f"  and {len(points.thresholds) - MOST_POINTS} more"


WORDING: dict[Any, Any] = {
    binary_labels: lambda labels: [f"the positive label is {labels[0]!r}"],
    labels_to_report: lambda labels: [f"labels: {one_line(str(labels))}"],
    is_right: lambda right: [f"{right.sum()} of {len(right)} samples are right"],
    cross_counts: lambda matrix: [f"row {i}: {numbers(row)}" for i, row in enumerate(matrix)],
    through_misses: lambda counts: [f"{k}: {numbers(v)}" for k, v in counts._asdict().items()],
    divide: lambda ratios: [f"ratios: {numbers(ratios)}"],
    points_of: _points,
    thinned: lambda points: [f"thinning keeps the thresholds {numbers(points.thresholds)}"],
    trapezoids: lambda area: [f"the trapezoids add up to {area!r}"],
    roc_area: lambda area: [f"ROC AUC: {float(area)!r}"],
    precision_recall_area: lambda area: [f"the steps add up to {area!r}"],
}
"""By step, the lines that tell its result."""


def steps(case: Case) -> list[str]:
    with calls_of(WORDING) as calls:
        trusted_answer(case.request)
    lines = [f"  {line}" for step, result in calls for line in WORDING[step](result)]
    more = [f"  and {len(lines) - MOST_LINES} more lines"] * (len(lines) > MOST_LINES)
    return ["", "The reference's steps:", *lines[:MOST_LINES], *more]


def difference(case: Case, answer: Answer) -> list[str]:
    first = first_mismatch(OPERATIONS[case.request["op"]], case, answer)
    if first is None:
        return []
    return [*steps(case), *departs_at(FAMILY, locate(case, answer), one_line(str(first)))]


def departure(request: Request, expected: Answer, answer: Answer) -> Answer | None:
    """The reference's curve or confusion matrix behind a score, where the request has just one."""
    if "value" not in expected or "y_true" not in request:
        return None
    ranked = {"roc_auc_score": "roc_curve", "average_precision_score": "precision_recall_curve"}
    op = ranked.get(request["op"], "confusion_matrix")
    fields = ("y_true", "y_pred", "y_score", "sample_weight", "pos_label" * (op in CURVES))
    behind = {name: request[name] for name in fields if name in request}
    if any(isinstance(item, list) for name in fields[:3] for item in behind.get(name, ())):
        return None
    if op == "roc_curve":
        behind["pos_label"] = max(request["y_true"])
    found = trusted_answer({"op": op, **behind})
    return None if "error" in found else found
