"""`report` and `diff`"""

from pathlib import Path
from typing import Annotated

import typer

from conformance.commands import options as o

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the report goes.")]
DEFAULT_OUT = Path("lodestar-report")


def report(
    results: Annotated[
        list[Path],
        typer.Argument(help="Files from `matrix` or `check --json`, or folders of them."),
    ],
    out: Out = DEFAULT_OUT,
) -> None:
    """Render results as one HTML page. Markdown, CSV and a badge go beside it."""
    from conformance.reports.publish import publish
    from conformance.results.reading import read_results

    o.say(f"wrote {publish(read_results(results), out)}")


def diff(
    old: Annotated[Path, typer.Argument(help="A results file, or a folder of shards.")],
    new: Annotated[Path, typer.Argument(help="The same, from a later run.")],
    every: Annotated[
        bool, typer.Option("--all", help="List every case, not only the smallest.")
    ] = False,
) -> None:
    """Compare two runs. Exits 1 if a case got worse, or was selected and no longer run."""
    from conformance.reports.diff_summary import diff_summary
    from conformance.results.diff import diff
    from conformance.results.reading import read_results

    result = diff(read_results([old]), read_results([new]))
    o.say(diff_summary(result, every=every))
    raise typer.Exit(result.exit_status)
