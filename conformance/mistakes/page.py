"""The catalogue as docs pages: `python -m conformance.mistakes.page docs/mistakes.md [FAMILY...]`.

That page is an index. Each family's goes in the folder of the same name beside it.
"""

import sys
from itertools import groupby
from pathlib import Path

import msgspec

from conformance.cases.store import load_fixtures
from conformance.files import write_file
from conformance.mistakes.strength import Catches, smallest_catches
from conformance.operations import FAMILIES
from conformance.protocol.case import Case
from conformance.protocol.family import Family

GENERATED = "<!-- Generated from the catalogue by conformance.mistakes.page. -->"
INTRODUCTION = """\
The {count:,} mistakes that [diagnosis](diagnosis.md) can name. Each replaces one step of the
reference. Its witness is the smallest fixture that a port with it fails; `lodestar-ref explain ID`
shows the whole case.
"""
LONGEST_SHOWN = 70


def index_page() -> str:
    count = sum(len(family.mistakes) for family in FAMILIES)
    lines = ["# Catalogue of mistakes", "", GENERATED, "", INTRODUCTION.format(count=count)]
    lines += ["| family | mistakes |", "| --- | --- |"]
    lines += (f"| [{f.title}](mistakes/{f.name}.md) | {len(f.mistakes)} |" for f in FAMILIES)
    return "\n".join([*lines, ""])


def family_catches(family: Family) -> Catches:
    catches: Catches = {}
    for suite in family.suites:
        catches |= smallest_catches(suite.name, load_fixtures(suites=[suite.name]).cases)
    return catches


def family_page(family: Family, catches: Catches) -> str:
    lines = [f"# Mistakes: {family.title}", "", GENERATED, ""]
    for topic, mistakes in groupby(family.mistakes, key=lambda mistake: mistake.topic):
        lines += [
            f"## {topic}",
            "",
            "| mistake | stage | cause | fix | witness |",
            "| --- " * 5 + "|",
        ]
        for mistake in mistakes:
            cause, fix = (
                text.replace("<", "&lt;").replace("*", "\\*").replace("|", "\\|")
                for text in (mistake.cause, mistake.fix)
            )
            name, witness = (
                f"`{mistake.name}` in `{mistake.step.__name__}`",
                _witness(catches[mistake]),
            )
            lines.append(f"| {name} | {mistake.stage} | {cause} | {fix} | {witness} |")
        lines.append("")
    return "\n".join(lines)


def _witness(cases: list[Case]) -> str:
    if not cases:
        return "none"
    case = cases[0]
    samples = msgspec.json.encode(case.request.get("samples", [])).decode()
    shown = "samples" in case.request and len(samples) <= LONGEST_SHOWN
    return f"`{case.id}`, {f'`{samples}`' if shown else f'n = {case.size:,}'}"


def main(index: str, *names: str) -> None:
    write_file(Path(index), index_page())
    for family in FAMILIES:
        if family.name in names or not names:
            page = family_page(family, family_catches(family))
            write_file(Path(index).with_suffix("") / f"{family.name}.md", page)


if __name__ == "__main__":
    main(*sys.argv[1:])
