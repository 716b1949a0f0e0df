"""Which labels there are, and in what order."""

from collections.abc import Sequence

import numpy as np

from lodestar_ref.classification.inputs import MANY, Label, Target
from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.variants import faster_in


def sorted_labels(*targets: Target) -> list[Label]:
    """Numbers by value and text by code point."""
    return sorted(set().union(*map(distinct, targets)))


@faster_in("classification", when=lambda target: len(target) >= MANY)
def distinct(target: Target) -> set[Label]:
    return set(target.tolist())


def labels_to_report(true: Target, predicted: Target, labels: list[Label] | None) -> list[Label]:
    return sorted_labels(true, predicted) if labels is None else labels


@faster_in("classification", when=lambda target, _: len(target) >= MANY)
def positions(target: Target, labels: Sequence[Label]) -> Ints:
    """Where each sample's label stands in `labels`; one past the end, if it is not there."""
    position = {label: i for i, label in enumerate(labels)}
    return np.array([position.get(label, len(labels)) for label in target.tolist()], np.int64)


def check_positive_label(pos_label: Label | None, present: Sequence[Label]) -> None:
    """Where only one label occurs, the positive one may be the other."""
    if len(present) == 2 and pos_label not in present:
        raise ValueError(f"pos_label must be one of the labels {present}, got {pos_label!r}")


def implied_positive_label(present: Sequence[Label]) -> Label:
    if not (set(present) <= {0, 1} or set(present) <= {-1, 1}):
        raise ValueError("pos_label is needed unless the labels are 0 and 1, or -1 and 1")
    return 1


def larger_label(present: Sequence[Label]) -> Label:
    return present[-1]
