"""Families of datasets. Each makes `n` samples of `features` features from a source of draws.

Fixture ids name a family and a shape, so a family's output must never change. Add another instead.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate

from conformance.protocol.draws import Draws, SeededDraws

Samples = Sequence[Sequence[float]]
Family = Callable[[Draws, int, int], Samples]


def alphabet(draws: Draws, n: int, features: int) -> Samples:
    """Values from a small alphabet."""
    return draws.rows(n, features, draws.between(3, 6))


def signed(draws: Draws, n: int, features: int) -> Samples:
    """Values from a wider alphabet around zero."""
    reach = draws.between(2, 12)
    return [[value - reach for value in row] for row in draws.rows(n, features, 2 * reach + 1)]


def binary(draws: Draws, n: int, features: int) -> Samples:
    """Vectors of zeros and ones."""
    return draws.rows(n, features, 2)


def lattice(draws: Draws, n: int, features: int) -> Samples:
    """The first points of a regular grid, in order."""
    side, step = 2, draws.between(1, 7)
    while side**features < n:
        side += 1
    return [[step * (i // side**f % side) for f in range(features)] for i in range(n)]


def shuffled(draws: Draws, n: int, features: int) -> Samples:
    """A regular grid with its rows permuted."""
    return draws.shuffled(lattice(draws, n, features))


def line(draws: Draws, n: int, features: int) -> Samples:
    """Points along a line, one or two steps apart, forwards, backwards or permuted."""
    direction = [1 + value for value in draws.integers(features, 3)]
    places = list(accumulate(1 + value // 3 for value in draws.integers(n, 4)))
    places = draws.choice([places, places[::-1], draws.shuffled(places)])
    return [[place * step for step in direction] for place in places]


def funnel(draws: Draws, n: int, features: int) -> Samples:
    """Gaps that shrink along a line, so that a neighbour chain grows as long as the data."""
    repeats = draws.between(1, 2)
    places = accumulate(1 + (n - i) // repeats for i in range(n))
    return [[place] + [0] * (features - 1) for place in places]


def duplicates(draws: Draws, n: int, features: int) -> Samples:
    """A few distinct points, each repeated."""
    points = draws.rows(draws.between(2, max(2, n // 3)), features, 8)
    return [list(points[i]) for i in draws.integers(n, len(points))]


def equal(draws: Draws, n: int, features: int) -> Samples:
    """One point, repeated."""
    point = draws.integers(features, 10)
    return [list(point) for _ in range(n)]


def simplex(draws: Draws, n: int, features: int) -> Samples:
    """Corners of a regular simplex and of its mirror image: rounding alone tells merges apart."""
    reach = draws.between(1, 30)
    signs = [1 - 2 * (i // features % 2) for i in range(n)]
    return [[reach * signs[i] * (f == i % features) for f in range(features)] for i in range(n)]


def mirrored(draws: Draws, n: int, features: int) -> Samples:
    """A cloud and its mirror image, so that whole subtrees tie."""
    half = [[1 + value for value in row] for row in draws.rows((n + 1) // 2, features, 9)]
    return (half + [[-value for value in row] for row in draws.shuffled(half)])[:n]


def nested(draws: Draws, n: int, features: int) -> Samples:
    """One motif repeated within itself at growing scales."""
    motif = draws.rows(draws.between(2, 4), features, 3)
    motif[0][0] = 3  # No other point has a 3, so the motif is never one point repeated.
    points, scale = motif, 1
    while len(points) < n:
        scale *= 7
        points = [
            [value + scale * shift for value, shift in zip(point, place, strict=True)]
            for place in motif
            for point in points
        ]
    return points[:n]


def offset(draws: Draws, n: int, features: int) -> Samples:
    """A small alphabet far from the origin."""
    shift = draws.choice([10**5, 2**24, 10**9, 2**32, -(10**12), 2**52])
    return [[value + shift for value in row] for row in alphabet(draws, n, features)]


def scaled(draws: Draws, n: int, features: int) -> Samples:
    """A small alphabet times a large factor, whose squares overflow 32 or 64 bits."""
    factor = draws.choice([1001, 46_341, 10**6 + 3, 2**31 - 1, 10**12 + 39])
    return [[value * factor for value in row] for row in alphabet(draws, n, features)]


def near_ties(draws: Draws, n: int, features: int) -> Samples:
    """Long gaps that differ by very little, or only before their roots are rounded."""
    gap = draws.choice([10**3, 10**5, 10**7, 9 * 10**7])
    places = draws.shuffled(range(n))
    nudges = draws.rows(n, features, 2)
    return [
        [*row[:-1], row[-1] * (features == 1) + gap * i]
        for i, row in zip(places, nudges, strict=True)
    ]


def extreme(draws: Draws, n: int, features: int) -> Samples:
    """A small alphabet times a very large or very small power of two."""
    factor = 2.0 ** draws.choice([-400, -130, -60, 70, 130, 400])
    return [[value * factor for value in row] for row in alphabet(draws, n, features)]


def tenths(draws: Draws, n: int, features: int) -> Samples:
    """Multiples of 0.1: ties on paper, which rounding breaks."""
    return [[value / 10 for value in row] for row in draws.rows(n, features, draws.between(4, 12))]


def floats(draws: Draws, n: int, features: int) -> Samples:
    """Uniform doubles: the control, without ties."""
    return [[value / 2**52 - 1 for value in row] for row in draws.rows(n, features, 2**53)]


INTEGER_FAMILIES: dict[str, Family] = {
    family.__name__.replace("_", "-"): family
    for family in (
        alphabet, signed, binary, lattice, shuffled, line, funnel, duplicates, equal, simplex,
        mirrored, nested, offset, scaled, near_ties,
    )
}  # fmt: skip
FAMILIES: dict[str, Family] = {
    **INTEGER_FAMILIES,
    **{family.__name__: family for family in (extreme, tenths, floats)},
}


def dataset(family: str, n: int, features: int, seed: int = 0) -> Samples:
    """The same samples wherever and whenever it is called."""
    return FAMILIES[family](SeededDraws(f"{family}-{n}x{features}-{seed}"), n, features)
