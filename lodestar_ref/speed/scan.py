"""Whole-row scans. NumPy does them in plain runs, and `intrinsics.py` in compiled ones."""

import numpy as np

from lodestar_ref.arrays import Floats


def first_minimum(row: Floats) -> int:
    return int(row.argmin())


def all_finite(row: Floats) -> bool:
    return bool(np.isfinite(row).all())
