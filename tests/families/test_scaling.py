import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import lodestar_ref
from lodestar_ref import minmax_scale, standard_scale
from lodestar_ref.common.variants import plain_only

SCALERS = [(standard_scale, StandardScaler), (minmax_scale, MinMaxScaler)]


@pytest.mark.parametrize(("ours", "theirs"), SCALERS)
@given(
    steps=arrays(
        float, array_shapes(min_dims=2, max_dims=2, max_side=20), elements=st.integers(-9, 9)
    ),
    unit=st.sampled_from([0, 1e-17, 3e-16, 1e-9, 0.1, 1, 1e100]),
    offset=st.sampled_from([0, 0.1, 1, -1e9, 1e15]),
)
def test_as_sklearn(ours, theirs, steps, unit, offset):
    samples = steps * unit + offset
    np.testing.assert_array_equal(ours(samples), theirs().fit_transform(samples))


@pytest.mark.parametrize("scale", [standard_scale, minmax_scale])
def test_a_column_that_differs_by_rounding_alone_is_not_stretched(scale):
    assert np.abs(scale([[0.3], [0.1 + 0.2], [0.3]])).max() < 1e-15


def test_a_large_offset_keeps_the_variance():
    assert standard_scale([[1e12 - 1], [1e12 + 1]]).tolist() == [[-1.0], [1.0]]


@pytest.mark.parametrize("scale", [standard_scale, minmax_scale])
def test_the_input_is_left_alone(scale):
    samples = np.array([[1.0], [3.0]])
    scale(samples)
    assert samples.tolist() == [[1.0], [3.0]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [standard_scale, minmax_scale])
@pytest.mark.parametrize(
    ("samples", "cause"),
    [
        ([], "one or more rows"),
        ([[[1, 2]]], "one or more rows"),
        ([[1], [np.inf]], "infinity"),
        ([[-1e308], [1e308]], "overflows"),
    ],
)
def test_refusals(scale, samples, cause):
    with pytest.raises(ValueError, match=cause):
        scale(samples)


def test_a_missing_value_is_skipped_and_passed_through():
    scaled = standard_scale([[1, 2], [3, np.nan], [8, 6]])
    np.testing.assert_array_equal(scaled[:, 1], [-1, np.nan, 1])


@pytest.mark.parametrize("scale", [standard_scale, minmax_scale])
@pytest.mark.parametrize("shape", [(60_001, 1), (30_001, 2), (5003, 13), (3, 20_000)])
@pytest.mark.parametrize("among", [0.0, -0.0, np.nan])
def test_large_input_gets_the_plain_bits(scale, shape, among):
    samples = np.random.default_rng(0).integers(0, 9, shape) / 7
    samples[1::5], samples[-1, 0] = among, 11
    with plain_only():
        plain = scale(samples)
    assert scale(samples).tobytes() == plain.tobytes()


@pytest.mark.parametrize("name", ["StandardScaler", "MinMaxScaler"])
def test_the_estimators_pass_scikit_learns_checks(name):
    check_estimator(getattr(lodestar_ref, name)())
