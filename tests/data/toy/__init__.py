"""The largest residual: about the smallest family that there can be."""

import msgspec

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation


class MaxErrorRequest(msgspec.Struct):
    y_true: list[Number]
    y_pred: list[Number]


class MaxErrorAnswer(msgspec.Struct):
    value: Number


FAMILY = Family(
    __name__,
    title="Largest error",
    spec="toy.md",
    suites=(Suite("toy", "Small integers."),),
    stages=(
        Stage("residuals", "the gaps and their maximum", "toy.md#residuals"),
        Stage("refusals", "input refused or accepted wrongly, and crashes", "toy.md#refusals"),
    ),
    operations=(Operation("max_error", MaxErrorRequest, MaxErrorAnswer),),
)
