"""Markdown in which text from users and adapters stays text."""

import re
from collections.abc import Sequence

from conformance.text import printable


def escaped(text: str) -> str:
    """One line of inline text. A backslash makes any ASCII punctuation literal."""
    return re.sub(r"([\\`*_\[\]<>&|~#!$@:]|(?<=www)\.)", r"\\\1", printable(" ".join(text.split())))


def code_block(text: str) -> str:
    """Fenced with more backticks than the text holds in a row."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{printable(text)}\n{fence}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    header, *body = (f"| {' | '.join(map(escaped, row))} |" for row in rows)
    return "\n".join([header, "|" + " --- |" * len(rows[0]), *body])
