"""The families, their strategies, and tie density."""

import pytest
from hypothesis import given

from conformance.datasets.families import FAMILIES, INTEGER_FAMILIES, dataset
from conformance.datasets.ties import tie_density
from conformance.protocol.draws import SeededDraws
from conformance.strategies import datasets


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("n", "features"), [(2, 1), (7, 3), (33, 64)])
def test_shape_and_kind(family, n, features):
    samples = dataset(family, n, features)
    assert [len(row) for row in samples] == [features] * n
    assert {type(v) for row in samples for v in row} == {
        int if family in INTEGER_FAMILIES else float
    }
    assert samples == dataset(family, n, features)


def test_seeds_differ():
    assert dataset("alphabet", 20, 2, seed=1) != dataset("alphabet", 20, 2, seed=2)
    assert sorted(SeededDraws("a").shuffled(range(50))) == list(range(50))


def test_tie_density():
    assert tie_density([[0], [1], [2]]) == pytest.approx(2 / 3)
    assert tie_density(dataset("floats", 40, 3)) == 0
    assert min(tie_density(dataset(family, 40, 3)) for family in INTEGER_FAMILIES) > 0.3


@given(datasets(min_samples=3, max_samples=6, min_features=2, max_features=2))
def test_the_strategy_keeps_to_its_bounds(samples):
    assert 3 <= len(samples) <= 6
    assert all(len(row) == 2 and all(isinstance(value, int) for value in row) for row in samples)
