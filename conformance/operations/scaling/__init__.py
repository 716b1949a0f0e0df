"""Standardisation and min-max scaling."""

from itertools import chain
from typing import Any, Literal, get_args

import msgspec

from conformance.cases.model import Answer, Case, NonFinite, Request
from conformance.operations.numbers import grade_numbers
from conformance.operations.operation import Operation, shaped
from conformance.verdicts import MalformedReplyError, Verdict

Scaler = Literal["standard_scale", "minmax_scale"]


class ScalingRequest(msgspec.Struct):
    """Scale each feature."""

    id: str
    op: Scaler
    samples: list[list[float | NonFinite]]


class ScalingAnswer(msgspec.Struct):
    """The scaled samples."""

    samples: list[list[float]]


def _scale(reference: Any, request: Request) -> Answer:
    return {"samples": getattr(reference, request["op"])(request["samples"]).tolist()}


def _grade(case: Case, reply: Answer, _labels: bool) -> Verdict:
    rows, expected = shaped(reply, ScalingAnswer).samples, case.expected["samples"]
    if list(map(len, rows)) != list(map(len, case.request["samples"])):
        raise MalformedReplyError("samples does not have the shape of the request's")
    return grade_numbers(case, list(chain(*rows)), list(chain(*expected)))


SCALING = Operation(get_args(Scaler), ScalingRequest, ScalingAnswer, _scale, _grade)
