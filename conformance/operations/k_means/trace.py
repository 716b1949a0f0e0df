"""The calls that the reference makes on a request, which screening and explaining read."""

from typing import Any, NamedTuple

from conformance.operations.k_means.reference import ANSWERS
from conformance.protocol.case import Request
from conformance.protocol.substitution import Step, replaced
from conformance.standalone.wire import arguments_of
from lodestar_ref.k_means import assignment, clustering, mini_batch, seeding, update

WATCHED: tuple[Step, ...] = (
    seeding.try_candidates,
    seeding.first_centres,
    assignment.nearest_centres,
    assignment.elkan_labels,
    assignment.inertia_of,
    update.fill_empty_clusters,
    update.moved_centres,
    clustering.labels_repeat,
    clustering.is_small,
    clustering.single_run,
    clustering.is_better,
    mini_batch.best_start,
    mini_batch.rare_centres,
    mini_batch.take_batch,
    mini_batch.improves,
    mini_batch.barely_moved,
)


class Call(NamedTuple):
    step: Step
    args: tuple[Any, ...]
    """As the step left them."""
    result: Any


def trace_of(request: Request) -> list[Call]:
    """In the order in which they return. A ValueError if the request is refused."""
    calls = []

    def watching(step: Step) -> Step:
        def watched(*args: Any) -> Any:
            result = step(*args)
            calls.append(Call(step, args, result))
            return result

        return watched

    with replaced((step, watching(step)) for step in WATCHED):
        ANSWERS[request["op"]](**arguments_of(request))
    return calls
