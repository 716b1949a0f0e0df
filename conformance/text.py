"""Text from users and adapters, made safe to show."""

import os
import shlex
import subprocess
from collections.abc import Sequence


def printable(text: str) -> str:
    """Spell out every control character but the line feed, so that a terminal obeys none."""
    if text.replace("\n", "").isprintable():
        return str(text)
    return "".join(
        char if char.isprintable() or char == "\n" else char.encode("unicode_escape").decode()
        for char in text
    )


def one_line(text: str, limit: int = 300) -> str:
    shortened = text if len(text) <= limit else text[: limit - 3] + "..."
    return printable(" ".join(shortened.split()))


def inert_cell(text: str) -> str:
    """For a spreadsheet, which would run a formula, and takes a leading apostrophe to mean text."""
    text = printable(text.strip())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def command_line(words: Sequence[str]) -> str:
    """The words quoted for this platform's shell."""
    return printable(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def aligned(rows: Sequence[Sequence[object]]) -> list[str]:
    """The lines of an indented table, with each column set to the right."""
    cells = [[f"{c:.6g}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  " + "  ".join(map(str.rjust, row, widths)).rstrip() for row in cells]
