"""A NumPy .npy file."""

from pathlib import Path
from tokenize import TokenError

import numpy as np

from conformance.own_data.reading.cells import as_classes
from conformance.own_data.reading.columns import Column, named_columns, one_column
from conformance.own_data.reading.model import Reading, UnreadableError, check_size
from conformance.protocol.fitting import Data
from conformance.text import listed


def read_array(path: Path, reading: Reading) -> Data:
    """Rows with a missing value are still there, as NaN, if `reading` allows them."""
    if reading != Reading(
        columns=reading.columns,
        ignore=reading.ignore,
        class_column=reading.class_column,
        drop_incomplete=reading.drop_incomplete,
    ):
        raise UnreadableError(
            "a .npy file takes only --columns, --ignore, --class-column and --drop-incomplete"
        )
    try:
        # Mapping never unpickles, and gives the shape before any memory is spent on it.
        array = np.lib.format.open_memmap(path, mode="r")  # type: ignore[no-untyped-call,unused-ignore]
    except (OSError, ValueError, OverflowError, SyntaxError, TokenError) as error:
        raise UnreadableError(f"it is not a .npy array of numbers: {error}") from None
    if array.dtype.kind not in "biuf" or array.ndim not in (1, 2) or not array.size:
        raise UnreadableError(
            f"it holds {array.dtype} in shape {array.shape}, not rows and columns of real numbers"
        )
    check_size(len(array), array.size)
    table = array.reshape(len(array), -1)
    columns = [Column(place + 1, None, []) for place in range(table.shape[1])]
    known = one_column(columns, reading.class_column)
    ignored = {column.number for column in named_columns(columns, reading.ignore) + known}
    chosen = named_columns(columns, reading.columns) or columns
    numbers = [column.number for column in chosen if column.number not in ignored]
    with np.errstate(over="ignore"):
        samples = np.array(table[:, [number - 1 for number in numbers]], np.float64, order="C")
    bad = np.isinf(samples) if reading.drop_incomplete else ~np.isfinite(samples)
    if bad.any():
        row, place = divmod(int(bad.argmax()), len(numbers))
        raise UnreadableError(
            f"row {row + 1}, column {numbers[place]} is {samples[row, place]}; leave the column out "
            f"with --ignore {numbers[place]}, or rows that hold nan with --drop-incomplete"
        )
    notes = [f"an array of {array.dtype.name} in shape {array.shape}"]
    if unused := sorted({column.number for column in columns} - set(numbers)):
        notes.append(f"columns left out: {listed(unused)}")
    classes = as_classes([*map(str, table[:, known[0].number - 1].tolist())]) if known else None
    lines = list(range(1, len(table) + 1))
    return Data(samples, lines, None, list(map(str, numbers)), notes, classes)
