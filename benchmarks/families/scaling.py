"""The scalers, as estimators and as functions."""

from functools import partial

from sklearn import preprocessing

import lodestar_ref
from benchmarks.estimators import HEADER, blobs, fit_row, method_row, row, same_bits
from benchmarks.timing import Rows

FUNCTIONS = {
    lodestar_ref.standard_scale: preprocessing.scale,
    lodestar_ref.minmax_scale: preprocessing.minmax_scale,
}


def rows() -> Rows:
    yield HEADER
    for samples in (blobs(40, 4), blobs(200_000, 10)):
        for scaler in (preprocessing.StandardScaler(), preprocessing.MinMaxScaler()):
            yield fit_row("", scaler, [samples], "scale_", same_bits)
            yield method_row("transform", scaler, [samples])
        for ours, theirs in FUNCTIONS.items():
            yield row(
                ours.__name__, samples.shape, partial(theirs, samples), partial(ours, samples)
            )
