"""The catalogue as a docs page: `python -m conformance.mistakes.page docs/mistakes.md`."""

import sys
from itertools import groupby
from pathlib import Path

import msgspec

from conformance.cases.model import Case
from conformance.cases.store import load_fixtures
from conformance.files import write_file
from conformance.mistakes.mistake import Mistake
from conformance.mistakes.strength import smallest_catches

INTRODUCTION = """\
# Catalogue of mistakes

<!-- Generated from the catalogue by conformance.mistakes.page. -->

The {count} mistakes that [diagnosis](diagnosis.md) can name. Each replaces one step of the
reference. Its witness is the smallest fixture that a port with it fails; `lodestar-ref explain ID`
shows the whole case.
"""
LONGEST_SHOWN = 70


def catalogue_page(catches: dict[Mistake, list[Case]]) -> str:
    lines = [INTRODUCTION.format(count=len(catches))]
    for topic, mistakes in groupby(catches, key=lambda mistake: mistake.topic):
        lines += [
            f"## {topic}",
            "",
            "| mistake | cause | fix | witness |",
            "| --- | --- | --- | --- |",
        ]
        for mistake in mistakes:
            cause, fix = (
                text.replace("<", "&lt;").replace("*", "\\*")
                for text in (mistake.cause, mistake.fix)
            )
            name = f"`{mistake.name}` in `{mistake.step.__name__}`"
            lines.append(f"| {name} | {cause} | {fix} | {_witness(catches[mistake][0])} |")
        lines.append("")
    return "\n".join(lines)


def _witness(case: Case) -> str:
    samples = msgspec.json.encode(case.request.get("samples", [])).decode()
    shown = "samples" in case.request and len(samples) <= LONGEST_SHOWN
    return f"`{case.id}`, {f'`{samples}`' if shown else f'n = {case.size:,}'}"


if __name__ == "__main__":
    write_file(Path(sys.argv[1]), catalogue_page(smallest_catches(load_fixtures().cases)))
