"""The sums behind a distance. Each runs over the features in a fixed order, for all rows at once."""

from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import squared_gap
from lodestar_ref.common.variants import faster_in

EVERY_ROW: Any = slice(None)


def is_large(samples: Floats, *_: object) -> bool:
    return len(samples) >= 1000


def sum_in_fours(terms: Floats) -> Any:
    """Of numbers, or of rows of them."""
    in_fours, total = len(terms) - len(terms) % 4, 0.0
    for f in range(0, in_fours, 4):
        total += terms[f] + terms[f + 1] + terms[f + 2] + terms[f + 3]
    for f in range(in_fours, len(terms)):
        total += terms[f]
    return total


def squared_distances(rows: Floats, others: Floats) -> Floats:
    """Row by row, or from each row to a single one."""
    gaps = rows - others
    return np.asarray(sum_in_fours((gaps * gaps).T))


@faster_in("k_means", when=is_large)
def centre_distances(samples: Floats, centres: Floats) -> Floats:
    """A row for each sample and a column for each centre."""
    return np.sqrt([squared_distances(samples, centre) for centre in centres]).T


@faster_in("k_means", when=is_large)
def squared_lengths(rows: Floats) -> Floats:
    return np.asarray(squared_gap(rows, EVERY_ROW, np.zeros((1, rows.shape[1])), 0))


def dot_products(samples: Floats, centres: Floats) -> Floats:
    """A row for each sample and a column for each centre."""
    products = samples[:, 0, None] * centres[:, 0]
    for f in range(1, samples.shape[1]):
        products += samples[:, f, None] * centres[:, f]
    return products


def sum_in_order(terms: Floats) -> float:
    return float(terms.cumsum()[-1])
