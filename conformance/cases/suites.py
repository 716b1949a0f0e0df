"""Where each suite's requests come from."""

from collections.abc import Callable, Iterator

from conformance.cases.model import Draft
from conformance.operations.agglomerative.cases import core, graph, large, metrics, searched
from conformance.operations.scaling import cases as scaling
from conformance.operations.scores import cases as scores

SOURCES: dict[str, Callable[[], Iterator[Draft]]] = {
    "core": core.drafts,
    "metrics": metrics.drafts,
    "graph": graph.drafts,
    "scores": scores.drafts,
    "scaling": scaling.drafts,
    "large": large.drafts,
}


def drafts_of(suite: str) -> list[Draft]:
    return [*SOURCES[suite](), *searched.drafts(suite)]
