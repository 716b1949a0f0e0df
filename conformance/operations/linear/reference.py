"""The reference's answers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import lodestar_ref
from conformance.operations.linear import FAMILY
from conformance.protocol.case import Answer


def _answer(fit: Callable[..., Any], fields: tuple[str, ...], **request: Any) -> Answer:
    result = fit(**request)
    return {name: getattr(result, name) for name in fields}


ANSWERS = {
    op.name: partial(_answer, getattr(lodestar_ref, op.name), op.answer_type.__struct_fields__)
    for op in FAMILY.operations
}
