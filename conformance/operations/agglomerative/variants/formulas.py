"""Updates that compute another quantity: one operand, sign or square is wrong, or the whole formula."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import sqrt

from conformance.imitations.roundings import ROUNDINGS
from conformance.operations.agglomerative import CHAINED
from conformance.operations.agglomerative.mistakes.rounding import AS_WRITTEN
from conformance.protocol.mistake import Axes, Mistake, Variety, departures
from lodestar_ref.agglomerative.linkage import LINKAGES, average, merged_distance, ward

variant = Variety("update", AS_WRITTEN)

Size = Callable[[float, float, float], float]
"""Of nx, ny and ni."""
SIZES: dict[str, Size] = {
    "nx": lambda x, y, i: x,
    "ny": lambda x, y, i: y,
    "ni": lambda x, y, i: i,
    "nx + ny": lambda x, y, i: x + y,
    "ni + nx": lambda x, y, i: i + x,
    "ni + ny": lambda x, y, i: i + y,
    "nx + ny + ni": lambda x, y, i: x + y + i,
    "nx * ny": lambda x, y, i: x * y,
    "-ni": lambda x, y, i: -i,
    "0": lambda x, y, i: 0.0,
    "1": lambda x, y, i: 1.0,
    "2": lambda x, y, i: 2.0,
}
OPERANDS = ("dxi", "dyi", "dxy", "nx", "ny", "ni")
OTHERS: dict[str, Callable[[float, float, float, float, float, float], float]] = {
    "the plain mean of the two distances": lambda a, b, *_: (a + b) / 2,
    "the sum of the two distances": lambda a, b, *_: a + b,
    "the distance from the higher slot, left as it was": lambda a, b, *_: b,
    "the distance from the lower slot": lambda a, b, *_: a,
    "the distance from the larger part": lambda a, b, c, x, y, i: a if x > y else b,
    "the largest of all three distances": lambda a, b, c, *_: max(a, b, c),
    "the larger distance, compared as text": lambda a, b, *_: max(a, b, key=str),
    "the larger distance, compared as integers": lambda a, b, *_: max(a, b, key=int),
    "the median linkage's": lambda a, b, c, *_: sqrt(a * a / 2 + b * b / 2 - c * c / 4),
    "the centroid linkage's": lambda a, b, c, x, y, i: sqrt(
        abs((x * a * a + y * b * b - x * y * c * c / (x + y)) / (x + y))
    ),
    "the root of the weighted mean square": lambda a, b, c, x, y, i: sqrt(
        (x * a * a + y * b * b) / (x + y)
    ),
    "the sum, with only its second term divided": lambda a, b, c, x, y, i: x * a + y * b / (x + y),
    "the sum over nx, plus ny": lambda a, b, c, x, y, i: (x * a + y * b) / x + y,
    "weighed by integer division": lambda a, b, c, x, y, i: x // (x + y) * a + y // (x + y) * b,
}
GUARDS: dict[str, Callable[[float, float, float, float], float]] = {
    "is skipped where the two distances are equal": lambda d, a, b, c: a if a == b else d,
    "is raised to the merge's own height": lambda d, a, b, c: max(d, c),
    "is raised to the smaller of the two distances": lambda d, a, b, c: max(d, min(a, b)),
    "is held between the two distances": lambda d, a, b, c: min(max(d, min(a, b)), max(a, b)),
    "is skipped where the merge's height is zero": lambda d, a, b, c: d if c else b,
    "is kept only if it is larger than the old distance": lambda d, a, b, c: max(d, b),
    "is kept only if it is smaller than the old distance": lambda d, a, b, c: min(d, b),
    "is rooted once more": lambda d, a, b, c: sqrt(d),
}
"""Of the right update, dxi, dyi and dxy."""


def variants() -> Iterator[Mistake]:
    for name, code in LINKAGES.items():
        others = [linkage for linkage in CHAINED if linkage != name]
        cause = f"The update is that of {name} linkage."
        yield variant(merged_distance, partial(_of_linkage, code), cause, *others)
    for what, formula in OTHERS.items():
        yield variant(merged_distance, partial(_by, formula), f"The update is {what}.", *CHAINED)
    yield from _wards()
    axes: Axes = {
        "in average's update dxi is weighed by": _sizes("nx"),
        "in average's update dyi is weighed by": _sizes("ny"),
        "average's update is divided by": _sizes("nx + ny"),
    }
    for cause, sizes in departures(axes, 1):
        other = partial(_by, partial(_average, *sizes))
        yield variant(merged_distance, other, cause, "average")
    for cause, misreading in _operands():
        yield variant(merged_distance, misreading, cause, *CHAINED)
    for how, guard in GUARDS.items():
        yield variant(merged_distance, partial(_guarded, guard), f"The update {how}.", *CHAINED)
    for how, rounding in ROUNDINGS.items():
        other = partial(_guarded, partial(_rounded, rounding))
        yield variant(merged_distance, other, f"The update's result is kept {how}.", *CHAINED)
    yield variant(average, _average_of_text, "Average's sizes are joined as text.", "average")


def _sizes(right: str) -> dict[str, Size]:
    return {right: SIZES[right]} | SIZES


def _wards() -> Iterator[Mistake]:
    axes: Axes = {
        "in ward's update dxi is weighed by": _sizes("ni + nx"),
        "in ward's update dyi is weighed by": _sizes("ni + ny"),
        "in ward's update the subtracted term is weighed by": _sizes("ni"),
        "ward's update is divided by": _sizes("nx + ny + ni"),
        "ward's update": {
            "squares all three distances": (2, 2, 2),
            "does not square dxi": (1, 2, 2),
            "does not square dyi": (2, 1, 2),
            "does not square dxy": (2, 2, 1),
            "takes a root but squares nothing": (1, 1, 1),
        },
    }
    for cause, parts in departures(axes, 1):
        cause = cause.replace("subtracted term is weighed by -ni", "last term is added")
        yield variant(ward, partial(_ward, *parts), cause, "ward")
    plain = SIZES["nx"], SIZES["ny"], SIZES["ni"], SIZES["nx + ny + ni"], (2, 2, 2)
    yield variant(ward, partial(_ward, *plain), "Ward's first two weights lack ni.", "ward")


def _operands() -> Iterator[tuple[str, Callable[..., float]]]:
    def read(changes: dict[int, Callable[..., float]], linkage: int, *given: float) -> float:
        operands = [changes[k](*given) if k in changes else v for k, v in enumerate(given)]
        return merged_distance(linkage, *operands)

    def other(position: int) -> Callable[..., float]:
        return lambda *given: given[position]

    def size(name: str) -> Callable[..., float]:
        return lambda *given: SIZES[name](*given[3:])

    for k, j in product(range(3), repeat=2):
        if k != j:
            cause = f"The update reads {OPERANDS[j]} in place of {OPERANDS[k]}."
            yield cause, partial(read, {k: other(j)})
    for k, name in product(range(3, 6), ("nx", "ny", "ni", "nx + ny", "0", "1")):
        if name != OPERANDS[k]:
            yield (
                f"The update reads {name} in place of {OPERANDS[k]}.",
                partial(read, {k: size(name)}),
            )
    for k, j in (3, 4), (3, 5), (4, 5), (0, 2), (1, 2):
        cause = f"The update has {OPERANDS[k]} and {OPERANDS[j]} swapped."
        yield cause, partial(read, {k: other(j), j: other(k)})
    cause = "The update reads the sizes after the merge has changed both."
    yield cause, partial(read, {3: size("0"), 4: size("nx + ny")})


def _of_linkage(code: int, _: int, *operands: float) -> float:
    return merged_distance(code, *operands)


def _by(formula: Callable[..., float], _: int, *operands: float) -> float:
    return formula(*operands)


def _guarded(guard: Callable[..., float], linkage: int, *operands: float) -> float:
    return guard(merged_distance(linkage, *operands), *operands[:3])


def _rounded(rounding: Callable[[float], float], distance: float, *_: float) -> float:
    return rounding(distance)


def _average(first: Size, second: Size, total: Size, *operands: float) -> float:
    d_xi, d_yi, _, *sizes = operands
    return (first(*sizes) * d_xi + second(*sizes) * d_yi) / total(*sizes)


def _average_of_text(d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
    return (n_x * d_xi + n_y * d_yi) / int(f"{n_x:.0f}{n_y:.0f}")


def _ward(
    first: Size, second: Size, third: Size, total: Size, powers: tuple[int, ...], *operands: float
) -> float:
    sizes = operands[3:]
    t = 1.0 / total(*sizes)
    weighed = zip((first, second, third), operands, powers, strict=False)
    x, y, z = (size(*sizes) * t * d * (d if power == 2 else 1) for size, d, power in weighed)
    return sqrt(x + y - z)
