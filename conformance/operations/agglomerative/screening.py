"""Which requests may be asked."""

from conformance.protocol.case import Request


def is_robust(request: Request) -> bool:
    """Not a graph whose last bits are an accident, nor an early stop that scikit-learn fails on."""
    if "connectivity" not in request:
        return True
    samples = request["samples"]
    exact = all(value % 1 == 0 and abs(value) < 2**20 for row in samples for value in row)
    no_merge = request.get("compute_full_tree") is False and request["n_clusters"] == len(samples)
    return exact and request["metric"] != "cosine" and not no_merge
