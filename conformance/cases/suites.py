"""Where each suite's requests come from."""

from collections.abc import Callable, Iterator

from conformance.cases.model import Draft
from conformance.operations.agglomerative.cases import core

SOURCES: dict[str, Callable[[], Iterator[Draft]]] = {
    "core": core.drafts,
}


def drafts_of(suite: str) -> list[Draft]:
    return list(SOURCES[suite]())
