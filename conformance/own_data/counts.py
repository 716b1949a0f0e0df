"""A range of cluster counts, side by side."""

from collections.abc import Callable

import numpy as np

from conformance.datasets.neighbours import distance_rows
from conformance.own_data.agreement import agreement
from conformance.protocol.fitting import Fit
from conformance.text import aligned
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.validation import metric_code
from lodestar_ref.scores.silhouette import coefficients, mean_to_own, zero_for_singletons

SILHOUETTE_ROWS = 5_000
"""Its work grows as the square of the rows, so past this it is that of a seeded sample."""

Scores = dict[int, dict[str, float]]
"""By count, and then by measure. NaN where a measure is undefined."""


def score_counts(fit: Fit, counts: range, seed: int, step: Callable[[str], object]) -> Scores:
    metric = fit.request.get("metric", "euclidean")
    if fit.is_pairwise and metric != "precomputed":
        raise ValueError("affinities have no silhouette or inertia, so give a single count")
    scores, labelings = {}, []
    for count in counts:
        step(f"fitting {count} clusters")
        one = fit.with_count(count)
        labelings.append(one.answer["labels"])
        spread = {} if fit.is_pairwise else {"inertia": inertia(fit.samples, labelings[-1])}
        spread |= {name: float(one.answer[name]) for name in spread if name in one.answer}
        scores[count] = spread | one.criteria() | agreement(one)
    step("silhouettes")
    rows = np.sort(np.random.default_rng(abs(seed)).permutation(len(fit.samples))[:SILHOUETTE_ROWS])
    samples = fit.samples[np.ix_(rows, rows) if fit.is_pairwise else rows]
    values = silhouettes(samples, [labels[rows] for labels in labelings], metric)
    return {k: {"silhouette": value} | scores[k] for k, value in zip(counts, values, strict=True)}


def inertia(samples: Floats, labels: Ints) -> float:
    """The sum of squared distances to the means of the clusters."""
    sizes = np.maximum(np.bincount(labels), 1)
    gaps = (column - (np.bincount(labels, column) / sizes)[labels] for column in samples.T)
    return float(sum(gap @ gap for gap in gaps))


def silhouettes(samples: Floats, labelings: list[Ints], metric: str) -> list[float]:
    """The score of each labeling, with each distance measured once for all of them."""
    codes = np.array([np.unique(labels, return_inverse=True)[1] for labels in labelings])
    counts = codes.max(axis=1) + 1
    starts = counts.cumsum() - counts
    codes += starts[:, None]  # No two labelings now share a cluster's number.
    sizes, own, nearest = np.bincount(codes.ravel()), np.empty(codes.shape), np.empty(codes.shape)
    for i, row in enumerate(distance_rows(samples, metric_code(metric))):
        row[i] = 0.0
        totals = np.bincount(codes.ravel(), np.tile(row, len(codes)))
        own[:, i], totals[codes[:, i]] = totals[codes[:, i]], np.inf
        nearest[:, i] = np.minimum.reduceat(totals / sizes, starts)
    with np.errstate(invalid="ignore"):
        values = coefficients(mean_to_own(own, sizes[codes]), nearest)
    means = zero_for_singletons(values, sizes[codes]).mean(axis=1)
    return list(np.where((counts > 1) & (counts < len(samples)), means, np.nan).tolist())


def counts_table(fit: Fit, scores: Scores) -> list[str]:
    names = [*next(iter(scores.values()))]
    rows = [[k, *(_shown(name, row[name]) for name in names)] for k, row in scores.items()]
    lines = [*aligned([["clusters", *names], *rows]), ""]
    if defined := [k for k in scores if not np.isnan(scores[k]["silhouette"])]:
        best = max(defined, key=lambda k: scores[k]["silhouette"])
        sampled = f" (of {SILHOUETTE_ROWS:,} rows drawn at random)"
        lines.append(f"Highest silhouette{sampled * (len(fit.samples) > SILHOUETTE_ROWS)}: {best}")
    for name in fit.criteria():
        lines.append(f"Lowest {name}: {min((row[name], k) for k, row in scores.items())[1]}")
    return lines


def _shown(name: str, value: float) -> str:
    if np.isnan(value):
        return "-"
    return f"{value:.3f}" if name in ("silhouette", "ARI", "NMI") else f"{value:.6g}"
