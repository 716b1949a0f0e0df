"""Run the suite from pytest, against a Python callable or an estimator class."""

import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import msgspec

from conformance.gate import Gate, run_gate
from conformance.operations import FAMILIES
from conformance.protocol.case import Answer, Request
from conformance.reports.terminal import terminal_summary
from conformance.results.model import Run
from conformance.runner.adapter import FunctionAdapter
from conformance.settings import settings_for
from conformance.standalone.wire import arguments_of, to_wire

__all__ = ["assert_conforms", "from_estimator"]

Port = Callable[[Request], Answer]


def assert_conforms(
    port: Port,
    *,
    config: str | Path | None = None,
    suites: Sequence[str] = (),
    linkages: Sequence[str] = (),
    ids: Sequence[str] = (),
    metrics: Sequence[str] = (),
    exclude: Sequence[str] = (),
    level: str | None = None,
    labels: bool | None = None,
    precision: str | None = None,
    sklearn: str | None = None,
    fixtures: str | Path | None = None,
    baseline: str | Path | None = None,
    update_baseline: bool = False,
) -> Run:
    """Fail with the summary and diagnosis of `check`, whose options these are.

    `port` takes a request and returns the reply, in which NumPy values are fine. A ValueError from
    it is a refusal, a NotImplementedError is `unsupported`, and any other exception is a crash.
    """
    __tracebackhide__ = True
    settings = settings_for(
        Path(config) if config else None,
        None,
        search=False,
        exclude=_listed(exclude),
        suites=_listed(suites),
        linkages=_listed(linkages),
        metrics=_listed(metrics),
        ids=_listed(ids),
        level=level,
        labels=labels,
        precision=precision,
        sklearn=sklearn,
        fixtures=fixtures or None,
        baseline=baseline or None,
    )
    gate = Gate(settings.selection, settings.levels, settings.baseline, update_baseline)
    adapter = FunctionAdapter(lambda request: _reply(port, request))
    result = run_gate(gate, adapter, settings.config.name or getattr(port, "__name__", "port"))
    result.run.notes[:0] = settings.notes
    if result.exit_status:
        raise AssertionError(f"\n{terminal_summary(result)}")
    return result.run


def from_estimator(estimator_class: Callable[..., Any], like: str | None = None) -> Port:
    """A port from a class with the parameters and fitted attributes of the estimator named `like`.

    By default that is the class's own name, or failing that, the estimator of the default suite.
    """
    known = {
        name: entry
        for family in FAMILIES
        for name, entry in getattr(family.module("oracle"), "ESTIMATORS", {}).items()
    }
    if like is not None and like not in known:
        raise ValueError(f"there is no estimator {like!r}; choose from {', '.join(known)}")
    name = like or getattr(estimator_class, "__name__", "")
    op, fit = known.get(name) or next(iter(known.values()))

    def estimator(request: Request) -> Answer:
        if request["op"] != op:
            raise NotImplementedError(f"this estimator answers only {op}")
        return dict(fit(estimator_class, **arguments_of(request)))

    return estimator


def _listed(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _reply(port: Port, request: Request) -> Answer:
    try:
        # Cases provoke warnings on purpose, and pytest's `-W error` would make each a crash.
        with warnings.catch_warnings(action="ignore"):
            reply = port(deepcopy(request))
    except NotImplementedError as error:
        return {"unsupported": str(error)}
    except ValueError as error:
        return {"error": str(error)}
    # Through JSON, so that tuples and arrays are judged as a command's reply would be.
    encoded = msgspec.json.encode(to_wire(reply), enc_hook=lambda value: to_wire(value.tolist()))
    return msgspec.json.decode(encoded, type=dict)
