"""Classification metrics, which must give scikit-learn's bits. Labels are of 10 classes."""

import numpy as np

from benchmarks.estimators import HEADER, metric_row
from benchmarks.timing import Rows

RANKINGS = ("roc_curve", "precision_recall_curve", "average_precision_score", "roc_auc_score")


def rows() -> Rows:
    yield HEADER
    for n in (40, 1_000_000):
        random = np.random.default_rng(n)
        true, binary = random.integers(0, 10, n), random.integers(0, 2, n)
        labels = true, np.where(random.random(n) < 0.7, true, random.integers(0, 10, n))
        scores, weights = random.random(n), random.random(n)
        yield metric_row("accuracy_score", "", labels)
        yield metric_row("confusion_matrix", "", labels)
        yield metric_row("f1_score", "macro", labels, average="macro")
        for name in RANKINGS:
            yield metric_row(name, "", (binary, scores))
        if n > 40:
            text = np.array([f"class {i}" for i in range(10)])[np.array(labels)]
            yield metric_row("f1_score", "weights", labels, average="macro", sample_weight=weights)
            yield metric_row("f1_score", "text", text, average="macro")
            yield metric_row("roc_auc_score", "tied scores", (binary, scores.round(2)))
            yield metric_row("roc_auc_score", "signed scores", (binary, scores - 0.5))
            yield metric_row("roc_auc_score", "weights", (binary, scores), sample_weight=weights)
