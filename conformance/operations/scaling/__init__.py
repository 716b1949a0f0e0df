"""Standardisation and min-max scaling."""

from typing import Annotated

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Operation, Rows

SCALERS = ("standard_scale", "minmax_scale")


class _Request(msgspec.Struct):
    samples: Rows
    transform: Rows | UnsetType = UNSET
    inverse_transform: Rows | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.transform is not UNSET and self.inverse_transform is not UNSET:
            raise ValueError("give at most one of transform and inverse_transform")


class StandardRequest(_Request):
    """Fit to `samples`. Scale them, or scale `transform`, or scale `inverse_transform` back."""

    with_mean: bool | UnsetType = UNSET
    with_std: bool | UnsetType = UNSET


class MinMaxRequest(_Request):
    """Fit to `samples`. Scale them, or scale `transform`, or scale `inverse_transform` back."""

    feature_range: Annotated[list[float], msgspec.Meta(min_length=2, max_length=2)] | UnsetType = (
        UNSET
    )


class ScalingAnswer(msgspec.Struct):
    """The scaled rows."""

    samples: Rows


FAMILY = Family(
    __name__,
    title="Scaling",
    spec="spec-scaling.md",
    suites=(
        Suite("scaling", "Standardisation and min-max, with constant columns and large offsets."),
        Suite(
            "scalers",
            "Scalers fitted on some rows and applied to others, inverses, options and missing values.",
        ),
    ),
    stages=(
        Stage("fitting", "each column's centre and spread", "spec-scaling.md#fitting"),
        Stage("applying", "the options, other rows and the inverse", "spec-scaling.md#applying"),
        Stage("missing", "NaN as a missing value", "spec-scaling.md#missing-values"),
        Stage(
            "refusals", "input refused or accepted wrongly, and crashes", "spec-scaling.md#refusals"
        ),
    ),
    operations=(
        Operation("standard_scale", StandardRequest, ScalingAnswer),
        Operation("minmax_scale", MinMaxRequest, ScalingAnswer),
    ),
)
