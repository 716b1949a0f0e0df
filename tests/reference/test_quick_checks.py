"""An array that skips scikit-learn's check is treated as that check would treat it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError

import lodestar_ref

X = np.random.default_rng(0).integers(0, 9, (12, 2))
Y = X.sum(axis=1)


@pytest.fixture(params=["Ridge", "KMeans", "PCA", "GaussianMixture", "MinMaxScaler"])
def model(request):
    return getattr(lodestar_ref, request.param)()


def use(model, samples):
    return getattr(model, "transform" if hasattr(model, "transform") else "predict")(samples)


def test_an_array_and_a_list_give_the_same(model):
    model.fit(X, Y)
    for array in (X, X.astype(np.uint8), np.asfortranarray(X, float)):
        np.testing.assert_allclose(
            use(model, array), use(model, X.tolist()), atol=1e-12, strict=True
        )


def test_refusals(model):
    with pytest.raises(NotFittedError):
        use(model, X)
    model.fit(X, Y)
    with pytest.raises(ValueError, match="expecting 2 features"):
        use(model, X[:, :1])
    with pytest.raises(ValueError, match="infinity"):
        use(model, X + np.inf)


def test_names_are_missed_until_a_fit_without_them(model):
    model.fit(pd.DataFrame(X, columns=["a", "b"]), Y)
    with pytest.warns(UserWarning, match="fitted with feature names"):
        use(model, X)
    assert not hasattr(model.fit(X, Y), "feature_names_in_")
