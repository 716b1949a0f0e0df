"""Telling places to cut a tree, and drafts of a dataset cut at some of them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf, nextafter
from typing import Any, NamedTuple

from conformance.datasets.families import Samples
from conformance.datasets.ties import tie_density
from conformance.operations import reference_answer
from conformance.operations.agglomerative.cases.notes import note_for
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import Draws, SeededDraws


class Cut(NamedTuple):
    name: str
    fields: dict[str, Any]
    note: str


Cutter = Callable[[Draws, Sequence[float]], Cut]
"""Chooses a cut from a tree's heights."""

Pools = Sequence[Sequence[Cutter]]


def into(k: int, note: str = "") -> Cut:
    return Cut(f"k{k}", {"n_clusters": k}, note)


def at(name: str, threshold: float, note: str) -> Cut:
    return Cut(f"t-{name}", {"distance_threshold": threshold}, note)


def exactly(k: int) -> Cutter:
    return lambda draws, heights: into(k)


def one_cluster(draws: Draws, heights: Sequence[float]) -> Cut:
    return into(1, "One cluster: no merge is undone.")


def singletons(draws: Draws, heights: Sequence[float]) -> Cut:
    return into(len(heights) + 1, "As many clusters as samples: the whole heap shows.")


def few_clusters(draws: Draws, heights: Sequence[float]) -> Cut:
    return into(draws.between(2, min(6, len(heights) + 1)))


def any_count(draws: Draws, heights: Sequence[float]) -> Cut:
    return into(draws.between(2, max(2, len(heights))))


def inside_a_run(draws: Draws, heights: Sequence[float]) -> Cut:
    rows = [row for row, (a, b) in enumerate(pairwise(heights)) if a == b]
    if not rows:
        return any_count(draws, heights)
    return into(len(heights) - draws.choice(rows), "The cut falls inside a run of equal heights.")


def at_zero(draws: Draws, heights: Sequence[float]) -> Cut:
    return at("zero", 0.0, "A threshold of zero is a threshold like any other.")


def above_all(draws: Draws, heights: Sequence[float]) -> Cut:
    return at("above-all", 2 * max(heights) or 1.0, "The threshold is above every merge.")


def _near_a_height(name: str, shift: Callable[[float], float], note: str) -> Cutter:
    def cutter(draws: Draws, heights: Sequence[float]) -> Cut:
        rows = [row for row, height in enumerate(heights) if height > 0]
        if not rows:
            return at_zero(draws, heights)
        row = draws.choice(rows)
        return at(f"{name}-{row}", shift(heights[row]), note)

    return cutter


at_a_height = _near_a_height("at", float, "A height that equals the threshold counts as above it.")
just_below = _near_a_height(
    "below", lambda h: nextafter(h, 0), "The threshold is an ulp below a height."
)
just_above = _near_a_height(
    "above", lambda h: nextafter(h, inf), "The threshold is an ulp above a height."
)
off_a_height = _near_a_height("off", lambda h: h * 0.9371, "The threshold is clear of a height.")

COUNTS = (few_clusters, any_count, inside_a_run, singletons, inside_a_run, one_cluster, any_count)
THRESHOLDS = (at_a_height, just_above, just_below, at_a_height, off_a_height, at_zero, above_all)


def clustering_request(
    case_id: str, samples: Any, linkage: str, metric: str = "euclidean", **more: Any
) -> Request:
    fixed = {"op": "agglomerative", "samples": samples, "linkage": linkage, "metric": metric}
    return {"id": case_id, **fixed, **more}


def refusal(name: str, samples: Any, linkage: str, metric: str = "euclidean", **more: Any) -> Draft:
    cut = {} if "distance_threshold" in more else {"n_clusters": 1}
    request = clustering_request(f"{linkage}/refuse/{name}", samples, linkage, metric, **cut | more)
    return Draft(request, "Must be refused.")


def cut_drafts(
    name: str,
    samples: Samples,
    linkage: str,
    pools: Pools,
    metric: str = "euclidean",
    **more: Any,
) -> Iterator[Draft]:
    """One cut from each pool. The draws depend on the name alone, so other cases never shift them."""
    stem = f"{linkage}/{name}"
    whole = clustering_request(stem, samples, linkage, metric, **more, n_clusters=1)
    heights, draws = (
        reference_answer(whole | {"compute_full_tree": True})["distances"],
        SeededDraws(stem),
    )
    measurable = metric != "precomputed" and len(samples) <= 1000
    density = round(tie_density(samples), 3) if measurable else None
    cuts = [draws.choice(pool)(draws, heights) for pool in pools]
    for cut in {cut.name: cut for cut in cuts}.values():
        request = clustering_request(
            f"{stem}/{cut.name}", samples, linkage, metric, **cut.fields, **more
        )
        yield Draft(request, note_for(name, cut.note), tie_density=density)
