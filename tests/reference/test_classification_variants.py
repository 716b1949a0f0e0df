"""On many samples, the faster variants give the plain steps' bits, which are scikit-learn's."""

import numpy as np
import pytest
from sklearn import metrics

import lodestar_ref
from lodestar_ref.classification.inputs import MANY
from lodestar_ref.common.variants import plain_only
from lodestar_ref.fast.classification import PIECE

N = MANY * 3
RANDOM = np.random.default_rng(0)
LABELS = {
    "from-zero": np.arange(5),
    "gaps": np.array([-7, 0, 3, 90]),
    "bytes": np.array([-128, 0, 127], np.int8),
    "booleans": np.array([False, True]),
    "far-apart": np.array([-(2**62), 5, 2**62]),
    "unsigned": np.array([1, 2**63 + 1], np.uint64),
    "many": np.arange(300),
    "text": np.array(["b", "A", "ab", "é"]),
}
SCORES = {
    "distinct": RANDOM.random(N),
    "signed": RANDOM.normal(size=N),
    "negative": -RANDOM.integers(1, 9, N) / 10,
    "extreme": RANDOM.choice([-1.7e308, -5e-324, -0.0, 0.0, 5e-324, 1.7e308], N),
    "adjacent": (0.5 + RANDOM.integers(0, 50, N) * 2.0**-53) * RANDOM.choice([-1, 1], N),
    "integers": RANDOM.integers(-5, 5, N),
    "strided": RANDOM.random((N, 2))[:, 0],
}
weights = pytest.mark.parametrize("weights", [None, RANDOM.integers(0, 9, N) / 10], ids=["", "w"])


def assert_all_agree(name, *data, **options):
    fast = getattr(lodestar_ref, name)(*data, **options)
    with plain_only():
        np.testing.assert_equal(fast, getattr(lodestar_ref, name)(*data, **options))
    np.testing.assert_equal(fast, getattr(metrics, name)(*data, **options))


@weights
@pytest.mark.parametrize("kind", LABELS)
@pytest.mark.filterwarnings("ignore:A single label")
def test_labels(kind, weights):
    labels = LABELS[kind]
    true, predicted = RANDOM.choice(labels[1:], N), RANDOM.choice(labels, N)
    true[1] = labels[0]  # Once, and where a sample of the labels misses it.
    for options in ({}, {"labels": labels[:0:-1]}):
        options |= {"sample_weight": weights}
        assert_all_agree("confusion_matrix", true, predicted, **options)
        assert_all_agree("f1_score", true, predicted, average=None, zero_division=0, **options)


def test_more_samples_than_are_counted_at_a_time():
    assert_all_agree("confusion_matrix", *RANDOM.integers(1, 4, (2, 2 * PIECE + 1)))


@weights
@pytest.mark.parametrize("kind", SCORES)
@pytest.mark.filterwarnings("ignore:overflow", "ignore:invalid value")
def test_scores(kind, weights):
    true, before = RANDOM.integers(0, 2, N), SCORES[kind].copy()
    for name in ("roc_curve", "precision_recall_curve", "roc_auc_score"):
        assert_all_agree(name, true, SCORES[kind], sample_weight=weights)
    assert SCORES[kind].tobytes() == before.tobytes()
