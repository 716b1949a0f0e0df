"""Simpler requests, in which the given start keeps its shape."""

from collections.abc import Iterator

import numpy as np

from conformance.operations.mixture.screening import PARTS
from conformance.protocol import shrinking
from conformance.protocol.case import Request

FEATURE_AXES = {"full": (1, 2), "tied": (0, 1), "diag": (1,), "spherical": ()}


def simplifications(request: Request) -> Iterator[Request]:
    start = {part: request[part] for part in PARTS if part in request}
    rest = {name: value for name, value in request.items() if name not in start}
    width = len(request["samples"][0]) if request["samples"] else 0
    for feature in range(width) if width > 1 else ():
        precision_axes = FEATURE_AXES[request["covariance_type"]]
        axes = {"samples": (1,), "means_init": (1,), "precisions_init": precision_axes}
        narrower = dict(request)
        for name in axes.keys() & request.keys():
            for axis in axes[name]:
                narrower[name] = np.delete(narrower[name], feature, axis).tolist()
        yield narrower
    yield from (simpler | start for simpler in shrinking.simplifications(rest))
