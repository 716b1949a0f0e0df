"""From the name of an algorithm and the options given, to a fit."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.errors import CannotJudgeError
from conformance.operations import FAMILIES
from conformance.protocol.fitting import Data, Fit
from conformance.text import one_line
from lodestar_ref import standard_scale

MOST_COUNTS = 50


def algorithm_named(name: str) -> type[Fit]:
    """By its own name or its operation's, so that "KMeans" and "gaussian-mixture" do too."""
    known = []
    for family in FAMILIES:
        for own, algorithm in family.fits.items():
            if _letters(name) in (_letters(own), _letters(algorithm.operation.name)):
                return algorithm
            known.append(own)
    raise CannotJudgeError(f"--algorithm takes {', '.join(known)}; got {one_line(name)!r}")


def check_options(name: str, algorithm: type[Fit], given: Iterable[str]) -> None:
    if stray := [option for option in given if option not in algorithm.options]:
        takes = ", ".join(map(flag, algorithm.options))
        raise CannotJudgeError(f"{flag(stray[0])} does not apply to {name}, which takes {takes}")


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def counts_in(value: object) -> range | None:
    """Those of a range such as "2-8"; None for any other value."""
    match = re.fullmatch(r"([0-9]{1,9})(?:-|\.\.)([0-9]{1,9})", str(value))
    if not match:
        return None
    counts = range(int(match[1]), int(match[2]) + 1)
    if counts.start < 1 or not 2 <= len(counts) <= MOST_COUNTS:
        raise CannotJudgeError(f"a range holds 2 to {MOST_COUNTS} counts, as in 2-8; got {value}")
    return counts


def posed(algorithm: type[Fit], data: Data, given: dict[str, Any], standardize: bool) -> Fit:
    if standardize:
        if "precomputed" in given.values():
            raise ValueError("a precomputed matrix cannot be standardised")
        data = replace(data, samples=standard_scale(data.samples), standardized=True)
    filled = data.samples.any(axis=1)
    if given.get("metric") == "cosine" and not filled.all():
        line = data.lines[filled.argmin()]
        raise ValueError(f"row {line} is all zeros, for which the cosine metric is undefined")
    return algorithm(data, given)


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Within this, the reference's refusal is the command's."""
    try:
        with np.errstate(all="ignore"):  # Where an overflow matters, the reference refuses.
            yield
    except ValueError as error:
        why = re.sub(r"(.*) - at `\$\.(\w+)`", lambda m: f"{flag(m[2])}: {m[1]}", str(error))
        raise CannotJudgeError(f"cannot fit {name}: {why}") from None


def _letters(name: str) -> str:
    return re.sub("[-_ ]", "", name.lower())
