"""scikit-learn's answer."""

from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.cluster import SpectralClustering


def with_estimator(estimator: Any, samples: Any, **fields: Any) -> dict[str, Any]:
    return {"labels": estimator(**fields).fit(np.array(samples, dtype=np.float64)).labels_}


ANSWERS = {"spectral_clustering": lambda **fields: with_estimator(SpectralClustering, **fields)}
ESTIMATORS = {"SpectralClustering": ("spectral_clustering", with_estimator)}
