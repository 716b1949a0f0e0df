"""The same partition under other numbers. No sound test is known that would accept any other."""

from collections.abc import Sequence

from conformance.operations.spectral import OP
from conformance.protocol.case import Answer, Case


def is_same_partition(labels: Sequence[int], others: Sequence[int]) -> bool:
    return len(set(zip(labels, others, strict=True))) == len(set(labels)) == len(set(others))


def shape_fault(case: Case, labels: Sequence[int]) -> str | None:
    request = case.request
    count = request["n_clusters"]
    if request["assign_labels"] != "kmeans" and "n_components" in request:
        count = request["n_components"]
    if len(labels) != case.size:
        return f"labels has length {len(labels)}, but there are {case.size} samples"
    stray = next((label for label in labels if not 0 <= label < count), None)
    return None if stray is None else f"the label {stray} is not from 0 to {count - 1}"


def renumbered(case: Case, answer: Answer) -> str | None:
    labels, golden = answer["labels"], case.expected["labels"]
    same = len(labels) == len(golden) and is_same_partition(labels, golden) and min(labels) >= 0
    return "the same clusters, numbered another way" if same else None


def fault(case: Case, answer: Answer) -> str | None:
    labels, golden = answer["labels"], case.expected["labels"]
    if len(labels) != len(golden):
        return shape_fault(case, labels)
    for i, (label, wanted) in enumerate(zip(labels, golden, strict=True)):
        if (j := golden.index(wanted)) < i and labels[j] != label:
            return f"samples {j} and {i} are apart, but belong together"
        if (j := labels.index(label)) < i and golden[j] != wanted:
            return f"samples {j} and {i} are together, but belong apart"
    return shape_fault(case, labels)


EQUIVALENCES = {OP: renumbered}
FAULTS = {OP: fault}
