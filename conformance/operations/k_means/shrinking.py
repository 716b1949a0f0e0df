"""Beside the usual simplifications, a request can lose a cluster."""

from collections.abc import Iterator

from conformance.protocol import shrinking
from conformance.protocol.case import Request


def simplifications(request: Request) -> Iterator[Request]:
    k, init = request["n_clusters"], request["init"]
    for dropped in range(0 if isinstance(init, str) else k):
        yield request | {"n_clusters": k - 1, "init": init[:dropped] + init[dropped + 1 :]}
    # Given centres stay given, so that a port with its own generator fails for the same reason.
    yield from (one for one in shrinking.simplifications(request) if "init" in one)
