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
    level: o.LevelOption = o.Level.EXACT,
    no_labels: o.NoLabels = False,
    timeout: o.Timeout = None,
    startup_timeout: o.StartupTimeout = 20,
) -> None:
    """Show where and why a port departs on one case. Without an adapter, trace the reference."""
    from conformance.cases.selection import Selection
    from conformance.explain import explain_port, explain_reference, find_case
    from conformance.protocol.verdicts import Grade
    from conformance.runner.command import CommandAdapter
    from conformance.runner.conversation import timeouts_for
    from conformance.runner.run import run_cases

    case = find_case(case_id, Selection(source=source, sklearn=version))
    if not command:
        o.say(printable("\n".join(explain_reference(case))))
        return
    with CommandAdapter(command, timeouts_for([case.suite], timeout, startup_timeout)) as adapter:
        judged = run_cases(adapter, [case], labels=not no_labels)
    o.say(printable("\n".join(explain_port(case, judged, labels=not no_labels))))
    (result,) = judged.results
    raise typer.Exit(2 if result.grade == Grade.UNDECIDED else int(not result.passes(Grade(level))))
