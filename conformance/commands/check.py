"""`check`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from conformance.commands import options as o


def check(
    command: o.Command = None,
    config: o.ConfigFile = None,
    suites: o.Suites = None,
    linkages: o.Linkages = None,
    metrics: o.Metrics = None,
    ids: o.Ids = None,
    excludes: o.Excludes = None,
    smoke: o.Smoke = False,
    shard: o.Shard = None,
    source: o.Source = None,
    version: o.Version = None,
    level: o.LevelOption = None,
    precision: o.PrecisionOption = None,
    no_labels: o.NoLabels = False,
    baseline: Annotated[Path | None, typer.Option(metavar="FILE", help="Known failures.")] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Record this run's failures as known.")
    ] = False,
    fail_fast: Annotated[bool, typer.Option("--fail-fast", help="Stop at a new failure.")] = False,
    diagnose: Annotated[bool, typer.Option(help="On failure, try to name the mistake.")] = True,
    effort: o.Effort = 1,
    timeout: o.Timeout = None,
    startup_timeout: o.StartupTimeout = None,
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

    from conformance.cases.store import fixture_files
    from conformance.gate import Gate, run_gate
    from conformance.outputs import protect_inputs
    from conformance.reports.job_summary import job_summary
    from conformance.reports.junit import junit_xml
    from conformance.reports.terminal import terminal_summary
    from conformance.runner.command import CommandAdapter
    from conformance.runner.conversation import timeouts_for
    from conformance.settings import settings_for
    from conformance.text import command_line

    settings = settings_for(
        config,
        command,
        exclude=excludes or (),
        name=name,
        suites=o.split(suites),
        linkages=o.split(linkages),
        metrics=o.split(metrics),
        ids=ids,
        fixtures=source,
        sklearn=version,
        level=level,
        labels=False if no_labels else None,
        precision=precision,
        baseline=baseline,
        timeout=timeout,
        startup_timeout=startup_timeout,
    )
    stated, words, folder = settings.config, settings.adapter, settings.folder
    selection = replace(settings.selection, smoke=smoke, shard=o.parse_shard(shard))
    cases = [selection.source, *fixture_files(selection.source)]
    inputs = [*cases, settings.file, settings.baseline, *o.adapter_files(words, folder)]
    protect_inputs(inputs, [json, junit, markdown])
    gate = Gate(
        selection, settings.levels, settings.baseline, update_baseline, fail_fast, diagnose, effort
    )
    timeouts = timeouts_for(selection.suites, stated.timeout, stated.startup_timeout)
    with CommandAdapter(words, timeouts, folder=folder) as adapter, o.progress_bar("check") as bar:
        result = run_gate(
            gate, adapter, stated.name or command_line(command or stated.command), bar
        )
    result.run.command = command or []
    result.run.options[:0] = settings.options
    result.run.options += ["--precision", "double"] * (precision == "double")
    result.run.notes[:0] = settings.notes
    o.deliver(
        terminal_summary(result),
        (json, lambda: msgspec.json.encode(result.run) + b"\n"),
        (junit, lambda: junit_xml(result)),
        (markdown, lambda: job_summary(result)),
    )
    raise typer.Exit(result.exit_status)
