"""The `dbscan` package on PyPI: Wang, Gu and Shun's parallel DBSCAN on a grid."""

import numpy as np
from dbscan import DBSCAN

from conformance.protocol.case import Answer, Request
from conformance.runner.serve import serve

FEATURES = range(2, 21)


def answer(request: Request) -> Answer:
    if request["op"] != "dbscan" or "sample_weight" in request:
        return {"unsupported": "the package has only DBSCAN, without weights"}
    if request["metric"] not in ("euclidean", "l2"):
        return {"unsupported": "the package has only Euclidean distance"}
    try:
        samples = np.array(request["samples"], dtype=np.float64)
        if samples.size and samples.shape[1] not in FEATURES:
            return {"unsupported": "the package takes 2 to 20 features"}
        labels, core = DBSCAN(samples, float(request["eps"]), request["min_samples"])
    except ValueError as error:
        return {"error": str(error)}
    return {"labels": labels.tolist(), "core_sample_indices": np.flatnonzero(core).tolist()}


if __name__ == "__main__":
    serve(answer)
