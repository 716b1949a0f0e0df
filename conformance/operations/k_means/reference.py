"""The reference's answers."""

from conformance.operations.k_means import FULL, MINI
from conformance.protocol.case import Request
from conformance.standalone.wire import arguments_of
from lodestar_ref.k_means.clustering import k_means
from lodestar_ref.k_means.mini_batch import mini_batch_k_means

ANSWERS = {
    FULL: lambda **fields: k_means(**fields)._asdict(),
    MINI: lambda **fields: mini_batch_k_means(**fields)._asdict(),
}


def lacks_a_seed(request: Request) -> bool:
    draws = request["op"] == MINI or isinstance(request["init"], str)
    return draws and "random_state" not in request


def check_gradable(request: Request) -> None:
    if lacks_a_seed(request):
        raise ValueError("without random_state, this request has no one answer")
    ANSWERS[request["op"]](**arguments_of(request | {"max_iter": 1}))
