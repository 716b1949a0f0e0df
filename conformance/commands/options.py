"""Options that several commands share, and writing their output."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TextIO

import typer

from conformance.errors import CannotJudgeError
from conformance.files import write_file


class Level(StrEnum):
    EXACT = "exact"
    CLOSE = "close"
    EQUIVALENT = "equivalent"
    VALID = "valid"


class Precision(StrEnum):
    DOUBLE = "double"
    SINGLE = "single"


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise typer.BadParameter("must be more than 0")
    return seconds


def seconds_option(name: str, help: str) -> object:
    return typer.Option(name, metavar="SECONDS", callback=_positive, help=help)


Command = Annotated[
    list[str] | None, typer.Argument(metavar="-- CMD...", help="The adapter.", show_default=False)
]
LevelOption = Annotated[
    Level | None, typer.Option("--level", help="The worst grade that passes.  [default: exact]")
]
PrecisionOption = Annotated[
    Precision | None,
    typer.Option("--precision", help="single, for a port that computes in float32."),
]
ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="What the port claims.  [default: lodestar.toml, unless an adapter is named]",
    ),
]
Metrics = Annotated[
    list[str] | None, typer.Option("--metric", metavar="M,...", help="Only these metrics.")
]
Excludes = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude",
        metavar="PATTERN",
        help="Leave out and count: ids as in 'ward/*', 'metric=cosine', refusals or unsupported.",
    ),
]
Suites = Annotated[
    list[str] | None,
    typer.Option(
        "--suite",
        metavar="S,...",
        help="As `fixtures list` shows them; smoke; all (every one but large).",
    ),
]
Linkages = Annotated[
    list[str] | None, typer.Option("--linkage", metavar="L,...", help="Only these linkages.")
]
Ids = Annotated[
    list[str] | None,
    typer.Option("--id", metavar="PATTERN", help="Only ids that match, as in 'ward/line-*'."),
]
Smoke = Annotated[bool, typer.Option("--smoke", help="Only the smoke cases of the chosen suites.")]
Shard = Annotated[str | None, typer.Option(metavar="I/N", help="Only part I of N, from 1.")]
Source = Annotated[
    Path | None,
    typer.Option(
        "--fixtures", metavar="DIR", help="An export, or a folder or file of your own cases."
    ),
]
Version = Annotated[
    str | None,
    typer.Option("--sklearn", metavar="VERSION", help="Expect this version's answers, as in 1.2."),
]
NoLabels = Annotated[bool, typer.Option("--no-labels", help="The port returns only a tree.")]
Effort = Annotated[
    int, typer.Option(metavar="N", min=1, help="Give the diagnosis N times its budget of work.")
]
Timeout = Annotated[
    float | None,
    seconds_option("--timeout", "The wait for each reply.  [default: 30; 600 for the large suite]"),
]
StartupTimeout = Annotated[
    float | None,
    seconds_option("--startup-timeout", "Added to the wait for the first reply.  [default: 20]"),
]
Cache = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where scikit-learn environments are kept.")
]
JsonFile = Annotated[
    Path | None, typer.Option("--json", metavar="FILE", help="Write JSON; - is standard output.")
]

STDOUT = Path("-")


def split(values: list[str] | None) -> list[str]:
    """Both `--suite a,b` and `--suite a --suite b`. An empty item stays, to be refused as unknown."""
    return list(dict.fromkeys(item.strip() for value in values or () for item in value.split(",")))


def parse_shard(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise CannotJudgeError(f"--shard takes I/N with I from 1 to N, as in 2/4; got {text!r}")
    return int(match[1]), int(match[2])


def adapter_files(command: list[str] | None, folder: Path | None = None) -> list[Path]:
    """The words of an adapter that name a file, such as its script. They are inputs."""
    paths = (Path(folder or "", word) for word in command or ())
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113


def emit(path: Path, content: bytes | str) -> None:
    if path != STDOUT:
        write_file(path, content)
    elif not _put(sys.stdout, content.encode() if isinstance(content, str) else content):
        raise CannotJudgeError("cannot write to standard output: it is closed")


def say(text: str, *outputs: Path | None) -> None:
    """Print for people; on standard error if one of `outputs` has taken standard output.

    A reader that has gone, as after `| head`, changes neither the files nor the exit status.
    """
    _put(sys.stderr if STDOUT in outputs else sys.stdout, text + "\n")


def deliver(summary: str, *outputs: tuple[Path | None, Callable[[], bytes | str]]) -> None:
    """Say the summary and write each output that was asked for, even if another of them fails."""
    with ExitStack() as each:
        for path, content in reversed(outputs):
            if path:
                each.callback(lambda p, make: emit(p, make()), path, content)
        say(summary, *(path for path, _ in outputs))


def _put(stream: TextIO | None, content: bytes | str) -> bool:
    """False if nobody is reading."""
    if stream is None:
        return False
    try:
        if isinstance(content, str):
            stream.write(content)
        else:
            stream.buffer.write(content)
        stream.flush()
    except OSError as error:
        # Or Python would try the same bytes again as it exits, and change the status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL, errno.EBADF):  # Windows says EINVAL.
            return False
        raise CannotJudgeError(f"cannot write to {stream.name}: {error.strerror}") from None
    return True


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int | None], object] | None]:
    """A function to call with the count done and the total; None when nobody is watching."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
