"""Names for the arrays that pass between the steps."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

NONE = -1
"""In place of an index: there is none."""
