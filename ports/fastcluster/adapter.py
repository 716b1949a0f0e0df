"""fastcluster's `linkage`. The library has no cut, so check it with --no-labels."""

import fastcluster
import numpy as np
from scipy.spatial.distance import squareform

from conformance.protocol.case import Answer, Request
from conformance.runner.serve import serve

METRIC_NAMES = {"l2": "euclidean", "l1": "cityblock", "manhattan": "cityblock"}


def answer(request: Request) -> Answer:
    if request["op"] != "agglomerative" or "connectivity" in request:
        return {"unsupported": "fastcluster only clusters, and without a graph"}
    metric = METRIC_NAMES.get(request["metric"], request["metric"])
    try:
        data = np.array(request["samples"], dtype=np.float64)
        if metric == "precomputed":
            data = squareform(data, checks=False)
        tree = fastcluster.linkage(data, request["linkage"], metric)
    except (ValueError, FloatingPointError) as error:
        return {"error": str(error)}
    return {"children": tree[:, :2].astype(int).tolist(), "distances": tree[:, 2].tolist()}


if __name__ == "__main__":
    serve(answer)
