"""Standardisation and min-max scaling."""

import msgspec

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Operation, Rows

SCALERS = ("standard_scale", "minmax_scale")


class ScalingRequest(msgspec.Struct):
    """Scale each feature."""

    samples: Rows


class ScalingAnswer(msgspec.Struct):
    """The scaled samples."""

    samples: Rows


FAMILY = Family(
    __name__,
    title="Scaling",
    spec="spec-scores.md",
    suites=(
        Suite("scaling", "Standardisation and min-max, with constant columns and large offsets."),
    ),
    stages=(
        Stage("scaling", "each column's centre and spread", "spec-scores.md#scaling"),
        Stage(
            "refusals", "input refused or accepted wrongly, and crashes", "spec-scores.md#scaling"
        ),
    ),
    operations=tuple(Operation(name, ScalingRequest, ScalingAnswer) for name in SCALERS),
)
