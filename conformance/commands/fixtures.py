"""`fixtures list`, `export`, `verify` and `generate`"""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from conformance.commands import options as o
from conformance.errors import CannotJudgeError
from conformance.text import counted, one_line

app = typer.Typer(help="List, export, verify or remake the golden fixtures.", no_args_is_help=True)


class Layout(StrEnum):
    ROWS = "rows"
    FLAT = "flat"


class Framework(StrEnum):
    XUNIT = "xunit"
    JUNIT = "junit"
    CARGO = "cargo"
    NODE = "node"
    GO = "go"


class NativeLevel(StrEnum):
    EXACT = "exact"
    CLOSE = "close"


@app.command("list")
def list_suites() -> None:
    """Show each family's suites and operations."""
    from conformance.fixtures.listing import listing

    o.say(listing())


@app.command()
def export(
    out: Annotated[
        Path,
        typer.Option(metavar="PATH", help="A folder, or a .zip, .tar, .tar.gz or .tgz archive."),
    ] = Path("lodestar-fixtures"),
    layout: Annotated[
        Layout, typer.Option(help="flat: row-major samples, flat pairs.")
    ] = Layout.ROWS,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Export the cases that this lodestar.toml claims."),
    ] = None,
    suites: o.Suites = None,
    linkages: o.Linkages = None,
    metrics: o.Metrics = None,
    ids: o.Ids = None,
    excludes: o.Excludes = None,
    smoke: o.Smoke = False,
    shard: o.Shard = None,
    source: o.Source = None,
    version: o.Version = None,
    framework: Annotated[
        Framework | None,
        typer.Option("--test", help="Also write a test that runs the cases without Python."),
    ] = None,
    level: Annotated[
        NativeLevel | None,
        typer.Option(help="The worst grade that the test passes.  [default: exact]"),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The test's known failures, from `check`.")
    ] = None,
) -> None:
    """Write cases for your own repository. By default, those of core.

    Schemas, checksums, the licence and a description go with them.
    """
    from conformance.cases.patterns import UNSUPPORTED
    from conformance.config import CONFIG_NAME
    from conformance.fixtures.export import export
    from conformance.fixtures.native_test import FRAMEWORKS, NativeTest
    from conformance.outputs import protect_inputs
    from conformance.protocol.verdicts import Grade
    from conformance.results.baseline import read_baseline
    from conformance.settings import settings_for

    if not framework and (level or baseline):
        raise CannotJudgeError("--level and --baseline are for the test that --test writes")
    if framework and layout == Layout.FLAT:
        raise CannotJudgeError("the test of --test reads rows, so leave out --layout flat")
    protect_inputs([baseline, config], [out])
    known = read_baseline(baseline) if baseline else None
    test = NativeTest(FRAMEWORKS[framework], Grade(level or "exact"), known) if framework else None
    settings = settings_for(
        config,
        None,
        search=False,
        exclude=excludes or (),
        suites=o.split(suites),
        linkages=o.split(linkages),
        metrics=o.split(metrics),
        ids=ids,
        fixtures=source,
        sklearn=version,
    )
    selection = replace(settings.selection, smoke=smoke, shard=o.parse_shard(shard))
    if any(UNSUPPORTED in one.patterns for one in selection.exclusions):
        raise CannotJudgeError(
            f"an export runs no port, so it cannot exclude {UNSUPPORTED!r}; "
            "name those cases by their fields, as in metric=cosine"
        )
    if selection.precision == "single" or not selection.labels:
        raise CannotJudgeError(
            f"exported cases need doubles and labels, which {config} does not claim; "
            "choose the cases with options, not --config"
        )
    cases, excluded = export(selection, out, flat=layout == Layout.FLAT, test=test)
    if not config and Path(CONFIG_NAME).is_file():
        o.say(f"{CONFIG_NAME} was not read; to export what it claims, add --config {CONFIG_NAME}")
    o.say(
        f"wrote {counted(len(cases), 'case')} to {out}"
        + f"; {excluded:,} excluded" * bool(excluded)
    )
    if test:
        if known is not None:
            listed = len(test.known_failures(cases))
            o.say(
                f"{listed:,} of the baseline's {len(known):,} cases are known failures of this test"
            )
        adapter, command = test.framework.starter.adapter, test.framework.command
        o.say(f"Call your port from {adapter}, and run `{command}`. README.md has the details.")


@app.command()
def verify(source: o.Source = None, suites: o.Suites = None, smoke: o.Smoke = False) -> None:
    """Check that the golden answers are right. By default, every suite but large."""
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
def generate(
    out: Annotated[Path, typer.Option(metavar="DIR")] = Path("fixtures"),
    suites: Annotated[
        list[str] | None, typer.Option("--suite", metavar="S,...", help="By default, every suite.")
    ] = None,
    cache: o.Cache = None,
) -> None:
    """Remake the fixtures from every pinned scikit-learn. The reference must agree."""
    from conformance.fixtures.generate import generate
    from conformance.matrix.environments import default_cache
    from conformance.operations import SUITES

    generate(out, o.split(suites) or list(SUITES), cache or default_cache(), o.say)
    o.say(f"wrote {out}")
