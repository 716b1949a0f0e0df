"""Classification metrics against scikit-learn's, which must give the same bits. Nothing is compiled."""

import numpy as np

from benchmarks.metrics import Calls, metric_rows
from benchmarks.timing import Rows


def _calls(n: int) -> Calls:
    random = np.random.default_rng(n)
    true, binary = random.integers(0, 10, n), random.integers(0, 2, n)
    predicted = np.where(random.random(n) < 0.7, true, random.integers(0, 10, n))
    scores, weighted = random.random(n), {"sample_weight": random.random(n)}
    names, macro = np.array([f"class {i}" for i in range(10)]), {"average": "macro"}
    yield "accuracy_score", "10 classes", (true, predicted), {}
    yield "confusion_matrix", "10 classes", (true, predicted), {}
    yield "f1_score", "macro", (true, predicted), macro
    yield "f1_score", "macro, weights", (true, predicted), macro | weighted
    yield "f1_score", "macro, text", (names[true], names[predicted]), macro
    for name in ("roc_curve", "precision_recall_curve", "average_precision_score", "roc_auc_score"):
        yield name, "distinct scores", (binary, scores), {}
    yield "roc_auc_score", "tied scores", (binary, scores.round(2)), {}
    yield "roc_auc_score", "signed scores", (binary, scores - 0.5), {}
    yield "roc_auc_score", "weights", (binary, scores), weighted


def rows() -> Rows:
    return metric_rows(_calls)
