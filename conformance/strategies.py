"""The dataset families as Hypothesis strategies. Needs the `hypothesis` extra."""

from collections.abc import Sequence

from hypothesis import strategies as st

from conformance.datasets.families import FAMILIES, INTEGER_FAMILIES, Samples
from conformance.protocol.draws import Draws

__all__ = ["FAMILIES", "INTEGER_FAMILIES", "datasets"]


class _HypothesisDraws(Draws):
    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def integers(self, count: int, bound: int) -> list[int]:
        return self._draw(st.lists(st.integers(0, bound - 1), min_size=count, max_size=count))


@st.composite
def datasets(
    draw: st.DrawFn,
    *families: str,
    min_samples: int = 2,
    max_samples: int = 20,
    min_features: int = 1,
    max_features: int = 4,
) -> Samples:
    """Lists of rows from the named families; by default from all the tie-heavy integer ones."""
    names: Sequence[str] = families or list(INTEGER_FAMILIES)
    if unknown := set(names) - set(FAMILIES):
        raise ValueError(f"unknown family {min(unknown)!r}; choose from {', '.join(FAMILIES)}")
    family = FAMILIES[draw(st.sampled_from(names))]
    n = draw(st.integers(min_samples, max_samples))
    return family(_HypothesisDraws(draw), n, draw(st.integers(min_features, max_features)))
