"""Which requests have distances that owe nothing to scikit-learn's search or arithmetic."""

from conformance.protocol.case import Request
from conformance.protocol.distances import has_exact_distances, samples_of


def is_robust(request: Request) -> bool:
    samples = samples_of(request)
    if request["metric"] == "precomputed":
        # scikit-learn takes a row's least entry to be the sample itself, and may drop it.
        return not samples.diagonal().any()
    return has_exact_distances(samples, request["metric"])
