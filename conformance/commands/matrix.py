"""`matrix`"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from conformance.commands import options as o
from conformance.commands.report import DEFAULT_OUT, Out
from conformance.text import one_line

RESULTS = "results.json"


def matrix(
    versions: Annotated[
        list[str] | None,
        typer.Option(
            "--sklearn",
            metavar="V,...",
            help="Versions, as in 1.2,1.9; latest; installed.  [default: every pinned one]",
        ),
    ] = None,
    pythons: Annotated[
        list[str] | None,
        typer.Option(
            "--python", metavar="PATH", help="A Python that has scikit-learn. Repeatable."
        ),
    ] = None,
    suites: o.Suites = None,
    ids: o.Ids = None,
    smoke: o.Smoke = False,
    source: o.Source = None,
    out: Out = DEFAULT_OUT,
    cache: o.Cache = None,
) -> None:
    """Compare the releases of scikit-learn. Writes a report on them and on the reference.

    The default suites are all but large. Exits 1 only for a difference that the fixtures do not record.
    """
    import msgspec

    from conformance.cases.selection import Selection
    from conformance.matrix.environments import default_cache
    from conformance.matrix.run import exit_status, run_matrix
    from conformance.outputs import OutputFolder
    from conformance.reports.matrix_summary import matrix_summary
    from conformance.reports.publish import publish, report_folder
    from conformance.results.reading import collect, is_matrix_output

    folder = OutputFolder(out, lambda _, content: is_matrix_output(content))
    folder.check([RESULTS])
    report_folder(out)
    selection = Selection(source, o.split(suites) or ["all"], ids=ids or (), smoke=smoke)
    with _progress() as on_progress:
        result = run_matrix(
            o.split(versions), pythons or [], selection, cache or default_cache(), on_progress
        )
    results, status = collect([(RESULTS, result)]), exit_status(result)
    try:
        o.say(matrix_summary(results, status))
    finally:
        folder.write({RESULTS: msgspec.json.encode(result) + b"\n"})
        page = publish(results, out)
    o.say(f"wrote {page}")
    raise typer.Exit(status)


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar for each job that is under way; in a log, a line for each that has ended."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    watched, tasks = bool(sys.stderr and sys.stderr.isatty()), {}
    bars = Progress(*columns, console=Console(stderr=True), transient=True, disable=not watched)

    def on_progress(title: str, done: int, total: int) -> None:
        if not watched:
            if done == total > 0:
                o.say(f"done: {one_line(title)} ({total:,})", o.STDOUT)
            return
        if title not in tasks:
            tasks[title] = bars.add_task(one_line(title))
        bars.update(tasks[title], completed=done, total=total, visible=done < total)

    with bars:
        yield on_progress
