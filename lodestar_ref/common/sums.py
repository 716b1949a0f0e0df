"""Adding in NumPy's order, which decides the last bits of a mean. See docs/spec-sums.md."""

from collections.abc import Sequence

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.variants import faster_in

LANES = 8
BLOCK = 128


@faster_in("sums", when=lambda terms: True)
def pairwise_sum(terms: Floats) -> float:
    return 0.0 + _by_halves(terms.tolist())


def _by_halves(terms: Sequence[float]) -> float:
    if len(terms) < LANES:
        return _in_order(terms)
    if len(terms) > BLOCK:
        half = len(terms) // 2 // LANES * LANES
        return _by_halves(terms[:half]) + _by_halves(terms[half:])
    whole = len(terms) // LANES * LANES
    a, b, c, d, e, f, g, h = (_in_order(terms[lane:whole:LANES]) for lane in range(LANES))
    return _in_order([((a + b) + (c + d)) + ((e + f) + (g + h)), *terms[whole:]])


def _in_order(terms: Sequence[float]) -> float:
    total = 0.0
    for term in terms:  # Python's own `sum` compensates for rounding.
        total += term
    return total
