"""The command line. Commands parse arguments and call the library.

Each imports its library code when it runs, so that no command waits for another's imports.
"""

import io
import signal
import sys
import traceback
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from conformance.commands import (
    adapter,
    check,
    docs,
    explain,
    fit,
    fixtures,
    fuzz,
    init,
    matrix,
    options,
    report,
)
from conformance.errors import CannotJudgeError
from conformance.garbage import collect_rarely
from conformance.text import printable

IN_ORDER_OF_USE = "docs init check explain fuzz fixtures fit report diff matrix adapter"


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(self.commands, key=IN_ORDER_OF_USE.split().index)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (OSError, EOFError) as error:  # Typer would turn some of these into status 1.
            raise CannotJudgeError(str(error) or "the input ended early") from error


app = typer.Typer(
    cls=_Commands,
    help="Check a port of scikit-learn, ties and last bits included.",
    epilog="New here? Run `lodestar-ref docs first-port`.\n\n"
    "Exit status: 0 conforms, 1 does not conform, 2 could not judge.",
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(matrix.matrix)
app.command()(check.check)
app.command()(explain.explain)
app.command()(fuzz.fuzz)
app.command()(fit.fit)
app.command()(report.report)
app.command()(report.diff)
app.add_typer(fixtures.app, name="fixtures")
app.command()(adapter.adapter)
app.command()(init.init)
app.command()(docs.docs)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"lodestar-ref {version('lodestar-ref')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    collect_rarely()
    # Unwinding, unlike dying, stops the adapters that are running.
    for name in signal.Signals.__members__.keys() & {"SIGTERM", "SIGHUP", "SIGBREAK"}:
        if signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # On Windows, Typer would expand * and variables in id patterns and in the adapter's words.
        app(prog_name="lodestar-ref", windows_expand_args=False)
    except Exception as error:  # Left to Python, it would exit with 1: "does not conform".
        with suppress(Exception):
            options.say(_explanation(error), options.STDOUT)
        sys.exit(2)


def _explanation(error: Exception) -> str:
    if isinstance(error, CannotJudgeError):
        return f"lodestar-ref: {printable(str(error))}"
    if isinstance(error, MemoryError):
        return f"lodestar-ref: out of memory. {printable(str(error))}".strip()
    from conformance.requirements import missing_dependency

    if package := missing_dependency(error):
        return (
            f"lodestar-ref: this needs {package}, which is not installed. A CI gate has only what "
            "`check` needs; for the rest, install lodestar-ref with its dependencies"
        )
    trace = "".join(traceback.format_exception(error))
    return f"{printable(trace)}lodestar-ref: this is a fault of ours, and no verdict on your port"
