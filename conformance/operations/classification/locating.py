"""The stage at which an answer departs, as far as that one answer shows."""

from typing import Any

from conformance.operations.classification import CURVES, RATIOS
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import leaves


def locate(case: Case, answer: Answer) -> str:
    request, op = case.request, case.request["op"]
    if op in CURVES:
        return "curves" if answer.get("thresholds") == case.expected["thresholds"] else "thresholds"
    if "y_pred" not in request:
        is_table = "y_score" in request and isinstance(request["y_score"][0], list)
        return "multi-class" if is_table else "areas"
    [(field, expected)] = ((name, v) for name, v in case.expected.items() if name != "id")
    if _has_other_labels(answer.get(field), expected):
        return "labels"
    if op not in RATIOS:
        return "counts"
    return "ratios" if request.get("average", "binary") in ("binary", "none") else "averages"


def _has_other_labels(got: Any, expected: Any) -> bool:
    """More or fewer of them, or the same values in another order that is not the transpose."""
    if not (isinstance(got, list) and isinstance(expected, list)):
        return False
    if isinstance(expected[0], list) and got == [*map(list, zip(*expected, strict=True))]:
        return False
    return len(got) != len(expected) or _values(got) == _values(expected)


def _values(nested: list[Any]) -> list[str]:
    return sorted(f"{v + 0.0:.9g}" if type(v) is float else str(v) for v in leaves(nested))
