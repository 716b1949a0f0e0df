"""From what the user asked for to environments, or to the reason why there is none."""

import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.errors import CannotJudgeError
from conformance.matrix.environments import (
    INDEX_REMEDY,
    Environment,
    UnavailableError,
    existing_environment,
    pinned_environment,
    run_uv,
)
from conformance.matrix.pins import PINS, Pin
from conformance.matrix.workers import Workers
from conformance.protocol.versions import version_order

LATEST, INSTALLED = "latest", "installed"
OLDEST_PYTHON = 11
PYTHONS_PER_RELEASE = 3
"""Every release in the table has wheels for at least so many, counted from its oldest."""


@dataclass(frozen=True)
class Target:
    option: str
    asked: str
    pin: Pin | None = None
    environment: Environment | None = None
    unavailable: str = ""

    @property
    def options(self) -> list[str]:
        return [self.option, self.asked]

    @property
    def name(self) -> str:
        if self.pin and self.asked != LATEST:
            return f"scikit-learn {self.pin.sklearn}"
        version = f" {self.environment.build.sklearn}" if self.environment else ""
        return f"scikit-learn{version} ({self.asked})"


def choose_targets(versions: Sequence[str], pythons: Sequence[str]) -> list[Target]:
    """Every pinned version, unless something else is asked for."""
    if not versions and not pythons:
        versions = [pin.version for pin in PINS]
    targets = [*map(_version_target, versions), *(Target("--python", path) for path in pythons)]
    return list(dict.fromkeys(targets))


def prepare(targets: Sequence[Target], cache: Path, workers: Workers) -> list[Target]:
    """All at once, so that without a network they all give up in the time of one."""
    return workers.map("environments", lambda t: _prepared(t, cache), targets, all_at_once=True)


def latest_pin() -> Pin:
    """The newest release, even if it needs a newer Python than this one, with the newest of the rest."""
    releases = _resolve("scikit-learn", OLDEST_PYTHON, "--universal", "--no-deps")
    newest = max(releases, key=lambda line: version_order(line.partition(";")[0]))
    requirement, _, marker = newest.partition(";")
    floor = re.search(r">= '3\.([0-9]+)", marker)
    python = int(floor[1]) if floor else OLDEST_PYTHON
    found = dict(line.split("==") for line in _resolve(requirement, python, "--only-binary=:all:"))
    pythons = f">=3.{python},<3.{python + PYTHONS_PER_RELEASE}"
    return Pin(found["scikit-learn"], found["scipy"], found["numpy"], pythons)


def _version_target(version: str) -> Target:
    if version in (LATEST, INSTALLED):
        return Target("--sklearn", version)
    for pin in PINS:
        if version in (pin.version, pin.sklearn):
            return Target("--sklearn", pin.version, pin)
    raise CannotJudgeError(
        f"scikit-learn {version!r} is not pinned; choose from "
        f"{', '.join(pin.version for pin in PINS)}, {LATEST}, {INSTALLED}, "
        "or install it and name that Python with --python"
    )


def _prepared(target: Target, cache: Path) -> Target:
    try:
        if target.option == "--python":
            python = Path(shutil.which(target.asked) or target.asked).absolute()
        elif target.asked == INSTALLED:
            python = Path(sys.executable)
        else:
            pin = target.pin or latest_pin()
            return replace(target, pin=pin, environment=pinned_environment(pin, cache))
        return replace(target, environment=existing_environment(python))
    except UnavailableError as error:
        return replace(target, unavailable=str(error))


def _resolve(requirement: str, python: int, *options: str) -> list[str]:
    output = run_uv(
        "pip", "compile", "-", "--no-header", "--no-annotate", "--refresh-package=scikit-learn",
        "--python", sys.executable, f"--python-version=3.{python}", *options,
        stdin=requirement,
        failure="the newest release could not be looked up",
        remedy=INDEX_REMEDY,
    )  # fmt: skip
    return output.splitlines()
