"""The right update in exact arithmetic, grouped or kept in any other way."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import fsum, inf, sqrt

import numpy as np

from conformance.imitations.arithmetic import fma, in_order
from conformance.operations.agglomerative.mistakes.matrix import Merges
from conformance.operations.agglomerative.mistakes.rounding import (
    AS_WRITTEN,
    NO_CONTRACTION,
    ROOT_EACH_TIME,
)
from conformance.protocol.mistake import Mistake, Variety
from conformance.protocol.substitution import replacing
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.agglomerative.linkage import average, complete, ward
from lodestar_ref.agglomerative.matrix import Clusters, merge
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import PRECOMPUTED, SQUARED_EUCLIDEAN, distance_matrix

variant = Variety("update", AS_WRITTEN)
fused = Variety("update", NO_CONTRACTION)
squared = Variety("update", ROOT_EACH_TIME)

Three = Callable[[float, float, float], float]


def _narrow(value: float) -> float:
    return float(np.float32(value))


SHARES: dict[str, Three] = {
    "c * t * d": lambda c, n, d: c * (1 / n) * d,
    "c / n * d": lambda c, n, d: c / n * d,
    "c * d / n": lambda c, n, d: c * d / n,
    "d / n * c": lambda c, n, d: d / n * c,
    "c * d * t": lambda c, n, d: c * d * (1 / n),
    "d * t * c": lambda c, n, d: d * (1 / n) * c,
    "(1 - (n - c) / n) * d": lambda c, n, d: (1 - (n - c) / n) * d,
}
NARROW_SHARES: dict[str, Three] = {
    "c * float(t) * d": lambda c, n, d: c * _narrow(1 / n) * d,
    "float(c / n) * d": lambda c, n, d: _narrow(c / n) * d,
    "float(c * float(t)) * d": lambda c, n, d: _narrow(c * _narrow(1 / n)) * d,
}
"""Ways to take `c` parts in `n` of `d`, where t is 1 / n."""
WHOLES: dict[str, Callable[[float, float], float]] = {
    "divided by n": lambda total, n: total / n,
    "multiplied by t": lambda total, n: total * (1 / n),
    "multiplied by float(t)": lambda total, n: total * _narrow(1 / n),
}
SUMS: dict[str, Three] = {
    "x + y - z": lambda x, y, z: x + y - z,
    "x - z + y": lambda x, y, z: x - z + y,
    "x + (y - z)": lambda x, y, z: x + (y - z),
    "a compensated sum": lambda x, y, z: fsum((x, y, -z)),
}
CENTROIDS: dict[str, Callable[[Floats, Floats, float, float], Floats]] = {
    "a weighted sum over its size": lambda a, b, x, y: (x * a + y * b) / (x + y),
    "weighed by shares": lambda a, b, x, y: x / (x + y) * a + y / (x + y) * b,
    "moved by a share of the gap": lambda a, b, x, y: b + (a - b) * (x / (x + y)),
}
SCALES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "under one root": lambda weight, squares: np.sqrt(weight * squares),
    "with two roots": lambda weight, squares: np.sqrt(weight) * np.sqrt(squares),
}


def variants() -> Iterator[Mistake]:
    yield from _wards()
    yield from _averages()
    yield from _from_members()
    for how, larger in {
        "(a + b + |a - b|) / 2": lambda a, b: (a + b + abs(a - b)) / 2,
        "a + max(b - a, 0)": lambda a, b: a + max(b - a, 0),
        "a + b - min(a, b)": lambda a, b: a + b - min(a, b),
    }.items():
        cause = f"The larger distance comes from arithmetic, which rounds. It is {how}."
        yield variant(complete, larger, cause, "complete")


def _linear_updates() -> Iterator[tuple[str, Callable[..., float]]]:
    """Ward's recurrence on values that are squares already."""

    def termwise(share: Three, add: Three, *operands: float) -> float:
        a, b, c, x, y, i = operands
        return add(share(i + x, x + y + i, a), share(i + y, x + y + i, b), share(i, x + y + i, c))

    def at_once(whole: Callable[[float, float], float], add: Three, *operands: float) -> float:
        a, b, c, x, y, i = operands
        return whole(add((i + x) * a, (i + y) * b, i * c), x + y + i)

    for order, add in SUMS.items():
        for term, share in (SHARES | NARROW_SHARES).items():
            yield (
                f"Each term is {term}, and they are added as {order}.",
                partial(termwise, share, add),
            )
        for how, whole in WHOLES.items():
            yield f"The terms are added as {order}, and then {how}.", partial(at_once, whole, add)


def _wards() -> Iterator[Mistake]:
    def of_squares(update: Callable[..., float], a: float, b: float, c: float, *n: float) -> float:
        return sqrt(update(a * a, b * b, c * c, *n))

    def termwise(term: Three, add: Three, *operands: float) -> float:
        a, b, c, x, y, i = operands
        return sqrt(
            add(term(i + x, x + y + i, a), term(i + y, x + y + i, b), term(i, x + y + i, c))
        )

    def at_once(whole: Callable[[float, float], float], add: Three, *operands: float) -> float:
        a, b, c, x, y, i = operands
        return sqrt(whole(add((i + x) * a * a, (i + y) * b * b, i * c * c), x + y + i))

    def times(share: Three, c: float, n: float, d: float) -> float:
        return share(c, n, d) * d

    terms: dict[str, Three] = {
        f"{name} * d": partial(times, share) for name, share in (SHARES | NARROW_SHARES).items()
    }
    terms["c * d * d / n"] = lambda c, n, d: c * d * d / n
    terms["c * d * d * t"] = lambda c, n, d: c * d * d * (1 / n)
    wholes = WHOLES | {"rooted apart from n": lambda total, n: (sqrt(total) / sqrt(n)) ** 2}
    for order, add in SUMS.items():
        for name, term in terms.items():
            how = f"Each term is {name}, and they are added as {order}."
            yield variant(ward, partial(termwise, term, add), _headed("Ward", how), "ward")
        for name, whole in wholes.items():
            how = f"The terms are added as {order}, and then {name}."
            yield variant(ward, partial(at_once, whole, add), _headed("Ward", how), "ward")
    for how, update in _linear_updates():
        cause = _headed("Ward", f"Each d is squared first. {how}")
        yield variant(ward, partial(of_squares, update), cause, "ward")
    for first, product_ in product((True, False), ("c * t * d and d", "c * t and d * d")):
        cause = f"Ward's update fuses multiplies with adds. The factors are {product_}."
        yield fused(ward, partial(_fused_ward, first, product_.endswith("and d")), cause, "ward")
    for (how, update), is_exact in product(_linear_updates(), (True, False)):
        start = "never rooted" if is_exact else "squared again"
        cause = f"Ward's matrix holds squared distances. They start as sums that are {start}. {how}"
        yield squared(find_merges, partial(_on_squares, update, is_exact), cause, "ward")


def _headed(linkage: str, how: str) -> str:
    what = "has a weight in single precision" if "float(" in how else "is grouped another way"
    return f"{linkage}'s update {what}. {how}"


def _fused_ward(is_first_fused: bool, is_weighed_first: bool, *operands: float) -> float:
    *distances, x, y, i = operands
    weights = [size * (1.0 / (x + y + i)) for size in (i + x, i + y, -i)]
    both = zip(weights, distances, strict=True)
    first, second, third = ((w * d, d) if is_weighed_first else (w, d * d) for w, d in both)
    inner, outer = (second, first) if is_first_fused else (first, second)
    return sqrt(fma(*third, fma(*outer, inner[0] * inner[1])))


def _on_squares(
    update: Callable[..., float], is_exact: bool, samples: Floats, linkage: int, metric: int
) -> Merges:
    squares = distance_matrix(samples, SQUARED_EUCLIDEAN if is_exact else metric)
    squares = squares if is_exact else squares**2
    pairs, heights = replacing(find_merges, (ward, update))(squares, linkage, PRECOMPUTED)
    return pairs, np.sqrt(heights)


def _averages() -> Iterator[Mistake]:
    def added(first: Three, second: Three, a: float, b: float, x: float, y: float) -> float:
        return first(x, x + y, a) + second(y, x + y, b)

    def stepped(start: str, share: Three, a: float, b: float, x: float, y: float) -> float:
        here, there, weight = (a, b, y) if start == "dxi" else (b, a, x)
        return here + share(weight, x + y, there - here)

    shares, rest = SHARES | NARROW_SHARES, "(1 - (n - c) / n) * d"
    terms = [(name, name) for name in shares] + [("c / n * d", rest), (rest, "c / n * d")]
    for first, second in terms:
        cause = _headed("Average", f"Its terms are {first} and {second}.")
        yield variant(average, partial(added, shares[first], shares[second]), cause, "average")
    for start, (name, share) in product(("dxi", "dyi"), shares.items()):
        cause = _headed("Average", f"It steps from {start} by {name} of the difference.")
        yield variant(average, partial(stepped, start, share), cause, "average")


def _from_members() -> Iterator[Mistake]:
    ways = [*CENTROIDS, "a sum of samples over its size"]
    for how, (scale, scaled) in product(ways, SCALES.items()):
        cause = (
            f"Ward's distance is computed from centroids. Each is {how}, and it is scaled {scale}."
        )
        yield variant(find_merges, partial(_by_centroids, how, scaled), cause, "ward")
    for lower_first, outer in product((True, False), ("merged", "other")):
        cause = f"The average is summed anew over all pairs of members. The {outer} cluster's are outer."
        other = partial(_by_members, lower_first, outer == "merged")
        yield variant(find_merges, other, cause, "average", slowness=15)
    cause = "Sums of distances are kept, and are divided only to be compared."
    yield variant(find_merges, _by_sums, cause, "average")


def _with_rows(row_of: Callable[[int, int, int, Floats], Floats], *arguments: object) -> Merges:
    """`row_of` takes both slots, the one that is kept, and the sizes as they were."""

    def merging(clusters: Clusters, linkage: int, x: int, y: int, kept: int) -> None:
        matrix, sizes = clusters
        row = row_of(x, y, kept, sizes)
        sizes[kept], sizes[x + y - kept] = sizes[x] + sizes[y], 0
        row[sizes == 0] = row[kept] = inf
        matrix[kept] = matrix[:, kept] = row
        matrix[x + y - kept] = matrix[:, x + y - kept] = inf

    return replacing(find_merges, (merge, merging))(*arguments)  # type: ignore[arg-type]


def _by_centroids(
    how: str, scaled: Callable[[Floats, Floats], Floats], samples: Floats, *codes: int
) -> Merges:
    centroids, sums = samples.copy(), samples.copy()

    def row_of(x: int, y: int, kept: int, sizes: Floats) -> Floats:
        size, sums[kept] = sizes[x] + sizes[y], sums[x] + sums[y]
        if how in CENTROIDS:
            centroids[kept] = CENTROIDS[how](centroids[x], centroids[y], sizes[x], sizes[y])
        else:
            centroids[kept] = sums[kept] / size
        squares = in_order(((centroids - centroids[kept]) ** 2).T)
        return scaled(2 * size * sizes / (size + sizes), squares)

    return _with_rows(row_of, samples, *codes)


def _by_members(lower_first: bool, is_outer: bool, samples: Floats, *codes: int) -> Merges:
    matrix, members = distance_matrix(samples, codes[1]), [[i] for i in range(len(samples))]

    def row_of(x: int, y: int, kept: int, sizes: Floats) -> Floats:
        members[kept] = members[x] + members[y] if lower_first else members[y] + members[x]
        mine, row = matrix[members[kept]], np.zeros(len(sizes))
        for i in np.flatnonzero(sizes).tolist():
            block = mine[:, members[i]]
            row[i] = (block if is_outer else block.T).cumsum()[-1] / block.size
        return row

    return _with_rows(row_of, samples, *codes)


def _by_sums(samples: Floats, *codes: int) -> Merges:
    sums = distance_matrix(samples, codes[1])

    def row_of(x: int, y: int, kept: int, sizes: Floats) -> Floats:
        sums[kept] = sums[:, kept] = sums[x] + sums[y]
        return np.asarray(sums[kept] / ((sizes[x] + sizes[y]) * sizes))

    return _with_rows(row_of, samples, *codes)
