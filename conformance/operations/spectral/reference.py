"""The reference's answer."""

from typing import Any

from conformance.operations.spectral import OP
from conformance.protocol.case import Answer
from lodestar_ref.common.validation import as_samples
from lodestar_ref.spectral.clustering import affinity_matrix, spectral_clustering


def _cluster(samples: Any, affinity: str, gamma: float, **options: Any) -> Answer:
    matrix = affinity_matrix(as_samples(samples), affinity, gamma)
    return {"labels": spectral_clustering(matrix, **options)}


ANSWERS = {OP: _cluster}
