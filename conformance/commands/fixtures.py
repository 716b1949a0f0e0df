"""`fixtures generate`, `verify` and `export`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from conformance.commands import options as o
from conformance.text import counted, one_line

app = typer.Typer(help="Make, prove and publish the golden fixtures.", no_args_is_help=True)


class Layout(StrEnum):
    ROWS = "rows"
    FLAT = "flat"


@app.command()
def generate(
    out: Annotated[Path, typer.Option(metavar="DIR")] = Path("fixtures"),
    suites: Annotated[
        list[str] | None, typer.Option("--suite", metavar="S,...", help="By default, every suite.")
    ] = None,
    cache: o.Cache = None,
) -> None:
    """Ask every pinned scikit-learn version, and write the fixtures if the reference agrees."""
    from conformance.fixtures.generate import generate
    from conformance.matrix.environments import default_cache
    from conformance.operations import SUITES

    generate(out, o.split(suites) or list(SUITES), cache or default_cache(), o.say)
    o.say(f"wrote {out}")


@app.command()
def verify(source: o.Source = None, suites: o.Suites = None, smoke: o.Smoke = False) -> None:
    """Prove the fixtures. By default, every suite but large."""
    from conformance.cases.selection import Selection
    from conformance.fixtures.verify import verify

    failed = False
    for proof in verify(Selection(source, o.split(suites) or ["all"], smoke=smoke)):
        if proof.not_run:
            o.say(f"not run  {proof.claim}: {proof.not_run}")
        elif proof.failed:
            failed = True
            o.say(
                f"FAIL     {proof.claim}: not for {len(proof.failed):,}, such as {one_line(proof.failed[0])}"
            )
        elif proof.checked:
            o.say(f"ok       {proof.claim} ({counted(proof.checked, 'case')})")
    raise typer.Exit(int(failed))


@app.command()
def export(
    out: Annotated[
        Path,
        typer.Option(metavar="PATH", help="A folder, or a .zip, .tar, .tar.gz or .tgz archive."),
    ] = Path("lodestar-fixtures"),
    layout: Annotated[
        Layout, typer.Option(help="flat: row-major samples, flat pairs.")
    ] = Layout.ROWS,
    suites: o.Suites = None,
    linkages: o.Linkages = None,
    ids: o.Ids = None,
    smoke: o.Smoke = False,
    shard: o.Shard = None,
    source: o.Source = None,
    version: o.Version = None,
) -> None:
    """Write fixtures with schemas, checksums, licence and description. By default, core."""
    from conformance.cases.selection import Selection
    from conformance.fixtures.export import export

    selection = Selection(
        source, o.split(suites), o.split(linkages), ids or (), smoke, o.parse_shard(shard), version
    )
    o.say(f"wrote {counted(export(selection, out, flat=layout == Layout.FLAT), 'case')} to {out}")


@app.command("list")
def list_suites() -> None:
    """Show each family's suites and operations."""
    from conformance.fixtures.listing import listing

    o.say(listing())
