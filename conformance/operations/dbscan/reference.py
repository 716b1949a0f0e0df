"""The reference's answer."""

from typing import Any

from conformance.protocol.case import Answer, Request
from lodestar_ref.common.space import as_space
from lodestar_ref.dbscan import dbscan


def _cluster(samples: Any, **fields: Any) -> Answer:
    core, labels = dbscan(samples, **fields)
    return {"labels": labels, "core_sample_indices": core}


def check_gradable(request: Request) -> None:
    as_space(request["samples"], request["metric"])


ANSWERS = {"dbscan": _cluster}
