"""`explain`"""

from typing import Annotated

import typer

from conformance.commands import options as o
from conformance.text import printable


def explain(
    case_id: Annotated[str, typer.Argument(metavar="CASE", help="A case's id.")],
    command: o.Command = None,
    source: o.Source = None,
    version: o.Version = None,
    config: o.ConfigFile = None,
    reference: Annotated[
        bool, typer.Option("--reference", help="Trace the reference, though there is an adapter.")
    ] = False,
    level: o.LevelOption = None,
    precision: o.PrecisionOption = None,
    no_labels: o.NoLabels = False,
    diagnose: Annotated[bool, typer.Option(help="Run its suite, to name the mistake.")] = True,
    effort: o.Effort = 1,
    timeout: o.Timeout = None,
    startup_timeout: o.StartupTimeout = None,
) -> None:
    """Show where and why a port departs on one case. Without an adapter, trace the reference."""
    from conformance.cases.selection import Selection
    from conformance.explain import explain_cause, explain_port, explain_reference, find_case
    from conformance.protocol.verdicts import Grade
    from conformance.runner.command import CommandAdapter
    from conformance.runner.conversation import timeouts_for
    from conformance.runner.run import run_cases
    from conformance.settings import settings_for

    settings = settings_for(
        config,
        command,
        fixtures=source,
        sklearn=version,
        level=level,
        labels=False if no_labels else None,
        precision=precision,
        timeout=timeout,
        startup_timeout=startup_timeout,
    )
    stated, where = settings.config, settings.selection
    for note in settings.notes:
        o.say(printable(note))
    tracing = reference or not settings.adapter
    judging = "double" if tracing else stated.precision
    case = find_case(case_id, Selection(where.source, sklearn=where.sklearn, precision=judging))
    if tracing:
        o.say(printable("\n".join(explain_reference(case))))
        return
    timeouts = timeouts_for([case.suite], stated.timeout, stated.startup_timeout)
    with CommandAdapter(settings.adapter, timeouts, folder=settings.folder) as adapter:
        judged = run_cases(adapter, [case], labels=stated.labels)
        o.say(printable("\n".join(explain_port(case, judged, labels=stated.labels))))
        (result,) = judged.results
        if diagnose and judged.answers and not result.passes(Grade.EXACT):
            o.say(printable("\n".join(explain_cause(case, where, adapter, effort))))
    passes = result.passes(settings.levels.of(result.suite, result.group))
    raise typer.Exit(2 if result.grade == Grade.UNDECIDED else int(not passes))
