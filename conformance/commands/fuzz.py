"""`fuzz`"""

from pathlib import Path
from typing import Annotated

import typer

from conformance.commands import options as o
from conformance.errors import CannotJudgeError
from conformance.text import printable

DEFAULT_CASES = 2000


def fuzz(
    command: o.Command = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="The same seed gives the same findings.")
    ] = 0,
    cases: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=f"How many.  [default: {DEFAULT_CASES}]")
    ] = None,
    seconds: Annotated[
        float | None, o.seconds_option("--seconds", "Make cases for this long.")
    ] = None,
    config: o.ConfigFile = None,
    level: o.LevelOption = None,
    precision: o.PrecisionOption = None,
    suites: o.Suites = None,
    linkages: o.Linkages = None,
    metrics: o.Metrics = None,
    excludes: o.Excludes = None,
    no_labels: o.NoLabels = False,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where failures are saved as fixtures.")
    ] = Path("lodestar-findings"),
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="By default, one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    timeout: o.Timeout = None,
    startup_timeout: o.StartupTimeout = None,
    json: o.JsonFile = None,
) -> None:
    """Try a port on fresh cases. The reference judges them, and each distinct failure is shrunk."""
    import msgspec

    from conformance.fuzz.campaign import fuzz, save_findings
    from conformance.fuzz.claims import Claims
    from conformance.fuzz.fresh import fitting_suites
    from conformance.fuzz.hunt import Plan
    from conformance.fuzz.summary import exit_status, fuzz_summary
    from conformance.operations import DEFAULT_SUITE, FAMILY_OF_SUITE, SUITES
    from conformance.outputs import OutputFolder, protect_inputs
    from conformance.runner.conversation import timeouts_for
    from conformance.settings import settings_for

    settings = settings_for(
        config,
        command,
        exclude=excludes or (),
        suites=o.split(suites),
        linkages=o.split(linkages),
        metrics=o.split(metrics),
        level=level,
        labels=False if no_labels else None,
        precision=precision,
        timeout=timeout,
        startup_timeout=startup_timeout,
    )
    stated = settings.config
    protect_inputs(
        [settings.file, *o.adapter_files(settings.adapter, settings.folder)], [out, json]
    )
    OutputFolder(out).check([])
    chosen = stated.suites or [DEFAULT_SUITE]
    if "all" in chosen:
        chosen = [name for name, suite in SUITES.items() if not suite.large]
    if unknown := set(chosen) - SUITES.keys():
        raise CannotJudgeError(
            f"there is no suite {min(unknown)!r}; choose from {', '.join(SUITES)}"
        )
    groups = [group for suite in chosen for group in FAMILY_OF_SUITE[suite].groups]
    if unknown := set(stated.linkages) - set(groups):
        raise CannotJudgeError(f"unknown linkage {min(unknown)!r}; choose from {', '.join(groups)}")
    filters = {k: v for k, v in (("linkage", stated.linkages), ("metric", stated.metrics)) if v}
    plan = Plan(
        command=settings.adapter,
        folder=settings.folder,
        replay=settings.replay,
        timeouts=timeouts_for((), stated.timeout, stated.startup_timeout),
        seed=seed,
        cases=cases or (None if seconds else DEFAULT_CASES),
        seconds=seconds,
        claims=Claims(settings.levels, settings.exclusions, stated.precision),
        suites=fitting_suites(chosen, filters),
        filters=filters,
        labels=stated.labels,
    )
    unused = [key for key in ("ids", "fixtures", "sklearn", "baseline") if getattr(stated, key)]
    for note in [
        *settings.notes,
        *(f"its `{key}` does not apply to fresh cases" for key in unused),
    ]:
        o.say(printable(note), json)
    with o.progress_bar("fuzz") as on_progress:
        findings = fuzz(plan, workers, scheduler, on_progress)
    try:
        save_findings(findings, out)
    except CannotJudgeError:
        if json:
            o.emit(json, msgspec.json.encode(findings) + b"\n")
        raise
    o.deliver(
        fuzz_summary(findings, plan, out), (json, lambda: msgspec.json.encode(findings) + b"\n")
    )
    raise typer.Exit(exit_status(findings))
