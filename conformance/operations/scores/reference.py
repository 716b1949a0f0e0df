"""The reference's answers."""

from functools import partial
from typing import Any

import lodestar_ref
from conformance.operations.scores import CLUSTER_SCORES, LABEL_SCORES
from conformance.protocol.case import Answer


def _of_labels(name: str, **fields: Any) -> Answer:
    return {"value": float(getattr(lodestar_ref, name)(**fields))}


def _of_samples(name: str, samples: Any, **fields: Any) -> Answer:
    return {"value": getattr(lodestar_ref, name)(samples, **fields)}


ANSWERS = {
    **{name: partial(_of_labels, name) for name in LABEL_SCORES},
    **{name: partial(_of_samples, name) for name in (*CLUSTER_SCORES, "silhouette_samples")},
}
