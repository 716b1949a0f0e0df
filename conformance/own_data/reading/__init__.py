"""Reading a user's file to the last bit. Each choice is noted; what is ambiguous is refused."""

from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from conformance.errors import CannotJudgeError
from conformance.files import read_file
from conformance.own_data.reading.array import read_array
from conformance.own_data.reading.model import MOST_BYTES, Reading, UnreadableError
from conformance.own_data.reading.table import read_table, read_workbook
from conformance.protocol.fitting import Data
from conformance.text import counted, listed

WORKBOOKS = (".xlsx", ".xlsm")


def read_data(path: Path, reading: Reading) -> Data:
    try:
        suffix = path.suffix.lower()
        if reading.sheet is not None and suffix not in WORKBOOKS:
            raise UnreadableError("--sheet applies only to an .xlsx file")
        if suffix == ".npy":
            data = read_array(path, reading)
        elif (path.is_file() and path.stat().st_size > MOST_BYTES) or (
            len(content := read_file(path)) > MOST_BYTES
        ):
            raise UnreadableError(f"it is larger than the limit of {MOST_BYTES >> 20} MiB")
        else:
            data = (read_workbook if suffix in WORKBOOKS else read_table)(content, reading)
    except UnreadableError as error:
        raise CannotJudgeError(f"{path}: {error}") from None
    return _complete_rows(data)


def _complete_rows(data: Data) -> Data:
    complete = np.asarray(np.isfinite(data.samples).all(axis=1))
    dropped = list(compress(data.lines, ~complete))
    if not dropped:
        return data
    return replace(
        data,
        samples=data.samples[complete],
        lines=list(compress(data.lines, complete)),
        names=data.names and list(compress(data.names, complete)),
        classes=data.classes and list(compress(data.classes, complete)),
        notes=[
            *data.notes,
            f"left out {counted(len(dropped), 'incomplete row')}: {listed(dropped)}",
        ],
    )
