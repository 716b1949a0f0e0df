"""`check`"""

from pathlib import Path
from typing import Annotated

import typer

from conformance.commands import options as o


def check(
    command: o.Command = None,
    suites: o.Suites = None,
    linkages: o.Linkages = None,
    ids: o.Ids = None,
    smoke: o.Smoke = False,
    shard: o.Shard = None,
    source: o.Source = None,
    version: o.Version = None,
    level: o.LevelOption = o.Level.EXACT,
    no_labels: o.NoLabels = False,
    baseline: Annotated[Path | None, typer.Option(metavar="FILE", help="Known failures.")] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Record this run's failures as known.")
    ] = False,
    fail_fast: Annotated[bool, typer.Option("--fail-fast", help="Stop at a new failure.")] = False,
    diagnose: Annotated[bool, typer.Option(help="On failure, try to name the mistake.")] = True,
    timeout: o.Timeout = None,
    startup_timeout: o.StartupTimeout = 20,
    name: Annotated[
        str | None, typer.Option(help="The port's name in results and reports.")
    ] = None,
    json: o.JsonFile = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a summary in Markdown.")
    ] = None,
) -> None:
    """Gate a port against the golden fixtures, offline. The default suite is core."""
    import msgspec

    from conformance.cases.selection import Selection
    from conformance.cases.store import fixture_files
    from conformance.gate import Gate, run_gate
    from conformance.outputs import protect_inputs
    from conformance.protocol.verdicts import Grade
    from conformance.reports.job_summary import job_summary
    from conformance.reports.junit import junit_xml
    from conformance.reports.terminal import terminal_summary
    from conformance.runner.command import CommandAdapter
    from conformance.runner.conversation import timeouts_for
    from conformance.text import command_line

    inputs = [source, *fixture_files(source), baseline, *o.adapter_files(command)]
    protect_inputs(inputs, [json, junit, markdown])
    selection = Selection(
        source=source,
        suites=o.split(suites),
        linkages=o.split(linkages),
        ids=ids or (),
        smoke=smoke,
        shard=o.parse_shard(shard),
        sklearn=version,
        labels=not no_labels,
    )
    gate = Gate(selection, Grade(level), baseline, update_baseline, fail_fast, diagnose)
    words = command or []
    timeouts = timeouts_for(selection.suites, timeout, startup_timeout)
    with CommandAdapter(words, timeouts) as adapter, o.progress_bar("check") as on_progress:
        result = run_gate(gate, adapter, name or command_line(words), on_progress)
    result.run.command = words
    o.deliver(
        terminal_summary(result),
        (json, lambda: msgspec.json.encode(result.run) + b"\n"),
        (junit, lambda: junit_xml(result)),
        (markdown, lambda: job_summary(result)),
    )
    raise typer.Exit(result.exit_status)
