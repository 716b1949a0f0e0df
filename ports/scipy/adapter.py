"""SciPy's `linkage`, cut by its `cut_tree`."""

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from conformance.protocol.case import Answer, Request
from conformance.runner.serve import serve

METRIC_NAMES = {"l2": "euclidean", "l1": "cityblock", "manhattan": "cityblock"}


def answer(request: Request) -> Answer:
    if request["op"] != "agglomerative" or "connectivity" in request:
        return {"unsupported": "SciPy only clusters, and without a graph"}
    metric = METRIC_NAMES.get(request["metric"], request["metric"])
    try:
        data = np.array(request["samples"], dtype=np.float64)
        if metric == "precomputed":
            data = squareform(data, checks=False)
        tree = linkage(data, request["linkage"], metric)
        # Not fcluster, which cannot cut inside a run of equal heights.
        labels = cut_tree(tree, request.get("n_clusters"), request.get("distance_threshold"))
    except ValueError as error:
        return {"error": str(error)}
    return {
        "children": tree[:, :2].astype(int).tolist(),
        "distances": tree[:, 2].tolist(),
        "labels": labels.ravel().tolist(),
        "n_clusters": len(np.unique(labels)),
    }


if __name__ == "__main__":
    serve(answer)
