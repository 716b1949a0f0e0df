"""How far a fit agrees with a column of known classes."""

from collections import Counter

import numpy as np

from conformance.protocol.fitting import MOST_SHOWN, Fit
from conformance.text import aligned, counted, one_line
from lodestar_ref import adjusted_rand_score, normalized_mutual_info_score


def agreement(fit: Fit) -> dict[str, float]:
    """Over the rows that have a class. Noise counts as one more cluster."""
    classes = np.array(fit.data.classes or [], dtype=str)
    known = classes != ""
    if fit.labels is None or not known.any():
        return {}
    both = classes[known], fit.labels[known]
    return {"ARI": adjusted_rand_score(*both), "NMI": normalized_mutual_info_score(*both)}


def agreement_lines(fit: Fit) -> list[str]:
    if not (classes := fit.data.classes):
        return []
    if not any(classes):
        return ["Known classes: no row has one"]
    without = f" (leaving out {counted(classes.count(''), 'row')} with none)" * ("" in classes)
    if fit.labels is None:
        return [f"Known classes: {_without_clusters(fit, classes)}{without}"]
    scores = agreement(fit)
    pairs = Counter(zip(classes, fit.labels.tolist(), strict=True))
    names, labels = sorted({*classes} - {""}), np.unique(fit.labels).tolist()
    shown = labels[: 2 * MOST_SHOWN]
    rows = [[one_line(name, 20), *(pairs[name, label] for label in shown)] for name in names[:20]]
    cut = len(names) > len(rows) or len(labels) > len(shown)
    return [
        f"Known classes: adjusted Rand index {scores['ARI']:.3f}, "
        f"normalised mutual information {scores['NMI']:.3f}{without}",
        *aligned([["class \\ label", *shown], *rows]),
        *[f"  of {len(names):,} classes and {len(labels):,} labels"] * cut,
    ]


def _without_clusters(fit: Fit, classes: list[str]) -> str:
    if (neighbours := fit.marks().neighbours) is None:
        return "they colour the plot"
    own = np.unique(classes, return_inverse=True)[1]
    known = np.array(classes) != ""
    counts = known[:, None] & known[neighbours]
    same = (own[:, None] == own[neighbours]) & counts
    return f"{same.sum():,} of {counted(int(counts.sum()), 'edge')} stay within a class"
