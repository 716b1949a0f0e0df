"""Which requests scikit-learn answers without accident; see "What is never demanded" in the spec."""

import numpy as np

from conformance.protocol.case import Request


def is_robust(request: Request) -> bool:
    if "samples" not in request:
        sides = request["labels_true"], request["labels_pred"]
        singletons = any(len(set(side)) == len(side) for side in sides)
        return (
            not (singletons and request.get("average_method") == "min") and request.get("beta") != 0
        )
    samples, labels = np.array(request["samples"], float), np.array(request["labels"])
    if (samples % 1).any() or abs(samples).max() > 1000:
        return False
    if request.get("metric") in ("cosine", "correlation"):
        # Where two directions coincide, 0/0 is left to rounding.
        rows = samples - samples.mean(axis=1, keepdims=True) * (request["metric"] == "correlation")
        if not rows.any(axis=1).all():
            return False
        units = rows / np.linalg.norm(rows, axis=1, keepdims=True)
        return bool(((units @ units.T > 0.99).sum(axis=1) == 1).all())
    if request["op"] != "davies_bouldin_score":
        return True
    # It expands the square, which loses digits where a sample or a centroid meets a centroid.
    centroids = np.array([samples[labels == label].mean(axis=0) for label in np.unique(labels)])
    gaps = np.linalg.norm(np.vstack([samples, centroids])[:, None] - centroids, axis=2)
    return bool((gaps < 0.01 * (1 + abs(samples).max())).sum() == len(centroids))
