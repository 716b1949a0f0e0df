"""Each real port is asked each case once, whichever tests look at its answers."""

from contextlib import chdir
from functools import cache

import msgspec
from support import ROOT, golden_cases, run_check

from conformance.runner.command import CommandAdapter
from conformance.runner.run import run_cases
from ports.manifest import load_ports

PORTS = load_ports()


@cache
def built(name):
    PORTS[name].set_up()
    return PORTS[name]


@cache
def gated(name):
    """The status, results and summary of a bare `check` in the port's folder."""
    return run_check("--no-diagnose", cwd=built(name).folder)


@cache
def results_of(name, *suites):
    """As in a results file, but with the cases that the port excludes too."""
    run, port = gated(name)[1], PORTS[name]
    suites = suites or port.suites
    excluded = [case for one in run["excluded"] for case in one["cases"] if case["suite"] in suites]
    cases = [golden_cases(case["suite"])[case["id"]] for case in excluded]
    with chdir(ROOT), CommandAdapter(port.adapter) as adapter:
        judged = run_cases(adapter, cases, labels=port.config.labels)
    assert not judged.stopped and not adapter.notes
    others = msgspec.json.decode(msgspec.json.encode(judged.results))
    return [case for case in run["cases"] if case["suite"] in suites] + others
