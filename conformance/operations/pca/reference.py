"""The reference's answer."""

from typing import Any

from conformance.protocol.case import Answer
from lodestar_ref.common.validation import as_samples
from lodestar_ref.pca.analysis import principal_components, project


def _pca(samples: Any, whiten: bool, **options: Any) -> Answer:
    points = as_samples(samples)
    fitted = principal_components(points, **options)
    return fitted._asdict() | {"transformed": project(points, fitted, whiten)}


ANSWERS = {"pca": _pca}
