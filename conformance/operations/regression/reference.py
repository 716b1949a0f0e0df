"""The reference's answers."""

from functools import partial
from typing import Any

import lodestar_ref
from conformance.operations.regression import ERRORS, SHARES
from conformance.protocol.case import Answer, Request
from conformance.standalone.wire import arguments_of
from lodestar_ref.regression.inputs import as_targets


def _answer(op: str, /, **fields: Any) -> Answer:
    return {"value": getattr(lodestar_ref, op)(**fields)}


def check_gradable(request: Request) -> None:
    fields = arguments_of(request)
    as_targets(fields["y_true"], fields["y_pred"], fields.get("sample_weight"))


ANSWERS = {op: partial(_answer, op) for op in (*ERRORS, *SHARES)}
