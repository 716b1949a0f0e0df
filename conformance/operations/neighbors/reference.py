"""The reference's answer."""

from typing import Any

from conformance.operations.neighbors import OP
from conformance.protocol.case import Answer, Request
from lodestar_ref.common.space import as_space
from lodestar_ref.neighbors.nearest import graph_rows


def _graph(samples: Any, **fields: Any) -> Answer:
    indices, data = graph_rows(samples, **fields)
    return {"indices": indices, "data": data}


def check_gradable(request: Request) -> None:
    as_space(request["samples"], request["metric"])


ANSWERS = {OP: _graph}
