"""How tie-heavy a dataset is."""

import numpy as np

from conformance.datasets.families import Samples


def tie_density(samples: Samples) -> float:
    """The share of pairs of samples whose squared Euclidean distance another pair has too."""
    first, second = np.triu_indices(len(samples), k=1)
    squares = np.zeros(len(first))
    for feature in np.array(samples, dtype=np.float64).T:  # In order, for the same bits everywhere.
        squares += (feature[first] - feature[second]) ** 2
    _, counts = np.unique(squares, return_counts=True)
    return float(counts[counts > 1].sum() / max(len(squares), 1))
