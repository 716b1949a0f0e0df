"""The pages of docs/, which messages point to and which are installed with the package."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from conformance.errors import CannotJudgeError
from conformance.operations import FAMILIES

_PACKAGE = Path(__file__).parent
FOLDER = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent / "docs"
"""Inside the package when installed from a wheel, and beside it in a checkout."""


class Heading(NamedTuple):
    title: str
    depth: int
    line: int

    @property
    def anchor(self) -> str:
        """As GitHub makes it."""
        return re.sub(r"[^\w -]", "", self.title).lower().replace(" ", "-")


def headings(text: str) -> list[Heading]:
    tokens = MarkdownIt().parse(text)
    return [
        Heading(tokens[place + 1].content, len(token.markup), token.map[0])
        for place, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]


def contents() -> str:
    titles = {path.stem: headings(_text(path))[0].title for path in sorted(FOLDER.glob("*.md"))}
    width = max(map(len, titles))
    lines = (f"  {name:{width}}  {title}" for name, title in titles.items())
    return "\n".join([f"The pages in {FOLDER}; begin with first-port:", *lines])


def passage(address: str) -> str:
    """A page or a section, named as in docs/spec.md#the-cut, or the spec of a suite or operation."""
    name, _, anchor = address.partition("#")
    text = _text(_page(name))
    if not anchor:
        return text.rstrip()
    found = headings(text)
    start = next((one for one in found if one.anchor == anchor), None)
    if start is None:
        anchors = ", ".join(one.anchor for one in found[1:])
        raise CannotJudgeError(f"{name} has no section {anchor!r}; choose from {anchors}")
    ends = (one.line for one in found if one.line > start.line and one.depth <= start.depth)
    return "\n".join(text.split("\n")[start.line : next(ends, None)]).rstrip()


def _page(name: str) -> Path:
    pages = {suite.name: FOLDER / family.spec for family in FAMILIES for suite in family.suites}
    pages |= {op.name: FOLDER / family.spec for family in FAMILIES for op in family.operations}
    for path in FOLDER.rglob("*.md"):
        pages[path.relative_to(FOLDER).with_suffix("").as_posix()] = path
    if page := pages.get(name.removeprefix("docs/").removesuffix(".md")):
        return page
    raise CannotJudgeError(
        f"there is no page, suite or operation {name!r}; `lodestar-ref docs` lists the pages"
    )


def _text(page: Path) -> str:
    return page.read_text(encoding="utf-8")
