"""What a user can say about a file, what is read from it, and how much may be."""

from dataclasses import dataclass
from typing import NamedTuple

MOST_BYTES = 2**28
MOST_ROWS = 100_000
MOST_COLUMNS = 1_000_000
MOST_VALUES = 10_000_000


class UnreadableError(Exception):
    """The file is bad or ambiguous. The message names the place and the option that settles it."""


@dataclass(frozen=True)
class Reading:
    """The command's reading options. Whatever is not given is worked out from the file."""

    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: bool | None = None
    rows: str | None = None
    columns: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    id_column: str | None = None
    class_column: str | None = None
    sheet: str | None = None
    drop_incomplete: bool = False


class Row(NamedTuple):
    line: int
    """Where it starts in the file, from 1."""
    cells: list[str]

    @property
    def filled(self) -> int:
        """Its width without trailing separators."""
        width = len(self.cells)
        while width and not self.cells[width - 1]:
            width -= 1
        return width

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def check_size(rows: int, values: int) -> None:
    if rows > MOST_ROWS:
        raise UnreadableError(f"it has more than the limit of {MOST_ROWS:,} rows")
    if values > MOST_VALUES:
        raise UnreadableError(f"it has more than the limit of {MOST_VALUES:,} values")
