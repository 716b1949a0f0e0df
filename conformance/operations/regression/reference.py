"""The reference's answers."""

from functools import partial
from typing import Any

import lodestar_ref
from conformance.operations.regression import ERRORS, SHARES
from conformance.protocol.case import Answer


def _answer(op: str, /, **fields: Any) -> Answer:
    return {"value": getattr(lodestar_ref, op)(**fields)}


ANSWERS = {op: partial(_answer, op) for op in (*ERRORS, *SHARES)}
