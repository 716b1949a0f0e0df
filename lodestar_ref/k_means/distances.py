"""The sums behind a distance. Each runs over the features in a fixed order, for all rows at once."""

from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import squared_gap

EVERY_ROW: Any = slice(None)


def squared_distances(rows: Floats, others: Floats) -> Floats:
    """Row by row, or from each row to a single one. Features are added four at a time."""
    gaps = rows - others
    squares, total = (gaps * gaps).T, np.zeros(len(gaps))
    in_fours = len(squares) - len(squares) % 4
    for f in range(0, in_fours, 4):
        total += squares[f] + squares[f + 1] + squares[f + 2] + squares[f + 3]
    for f in range(in_fours, len(squares)):
        total += squares[f]
    return total


def squared_lengths(rows: Floats) -> Floats:
    return np.asarray(squared_gap(rows, EVERY_ROW, np.zeros((1, rows.shape[1])), 0))


def dot_products(samples: Floats, centres: Floats) -> Floats:
    """A row for each sample and a column for each centre."""
    products = np.zeros((len(samples), len(centres)))
    for f in range(samples.shape[1]):
        products += samples[:, f, None] * centres[:, f]
    return products


def sum_in_order(terms: Floats) -> float:
    return float(terms.cumsum()[-1])
