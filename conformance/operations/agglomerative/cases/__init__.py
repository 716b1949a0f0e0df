"""The requests of the clustering suites, a module for each."""

from collections.abc import Callable, Iterable
from importlib import import_module

from conformance.operations.agglomerative import FAMILY
from conformance.protocol.case import Draft


def _drafts_of(suite: str) -> Callable[[], Iterable[Draft]]:
    """Imported late: some need scikit-learn's data sets, and fuzzing uses `cuts` without them."""
    return lambda: import_module(f"{__name__}.{suite}").drafts()


DRAFTS = {suite.name: _drafts_of(suite.name) for suite in FAMILY.suites}
