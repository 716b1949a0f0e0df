"""Edge lengths of float32 samples, which scikit-learn measures without widening them.

A port can skip this: requests hold doubles. NumPy does the sums, in its own order for the machine.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.norms import check_no_overflow

Singles = NDArray[Any]


def is_float32(samples: object) -> bool:
    return np.asarray(samples).dtype == np.float32


def squared_norms(rows: Singles) -> Singles:
    return np.einsum("ij,ij->i", rows, rows)  # type: ignore[no-any-return]


def float32_unit_rows(samples: Singles) -> Singles:
    lengths = np.sqrt(squared_norms(samples))
    check_no_overflow(lengths)
    lengths[lengths < 10 * np.finfo(np.float32).eps] = 1.0
    return samples / lengths[:, None]
