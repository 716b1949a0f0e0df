"""`init`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from conformance.commands import options as o
from conformance.text import command_line, printable

ONLY_CORE = (
    "The gate starts with agglomerative clustering. For other operations, change `suites` in\n"
    "lodestar.toml; `lodestar-ref fixtures list` shows them."
)


class Language(StrEnum):
    CSHARP = "csharp"
    JAVASCRIPT = "javascript"
    RUST = "rust"
    JAVA = "java"
    GO = "go"
    CPP = "cpp"
    R = "r"
    PYTHON = "python"


def init(
    language: Annotated[Language, typer.Argument()],
    project: Annotated[
        Path, typer.Option("--dir", metavar="DIR", help="The root of your repository.")
    ] = Path(),
    source: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where the workflow installs lodestar-ref from."),
    ] = None,
    suites: Annotated[
        list[str] | None,
        typer.Option(
            "--suite",
            metavar="S,...",
            help="Write and gate only these suites.  [default: write every operation, gate core]",
        ),
    ] = None,
) -> None:
    """Write a starter adapter, lodestar.toml and a GitHub workflow. Never overwrites a file."""
    from conformance.starters import write_starter
    from conformance.starters.languages import STARTERS
    from conformance.starters.origin import SOURCE_FORMS, checked_source, installed_source

    starter = STARTERS[language]
    source = installed_source() if source is None else checked_source(source)
    written = write_starter(starter, project, source, o.split(suites))
    commands = [*starter.build, "lodestar-ref check"]
    if project != Path():
        commands.insert(0, command_line(["cd", str(project.absolute())]))
    lines = [
        *(f"wrote {path}" for path in written),
        f"\nCall your port from the functions marked FILL IN in {written[0]}.",
        "`lodestar-ref docs OPERATION` prints the rules of each.",
        *([] if suites else [ONLY_CORE]),
        f"Then, with {starter.needs}:\n",
        *(f"    {command}" for command in commands),
    ]
    if source is None:
        lines += [
            f"\nIn {written[-1]}, set SOURCE to where pip can",
            f"install lodestar-ref from: {SOURCE_FORMS}.",
        ]
    o.say(printable("\n".join(lines)))
