"""Samples that are changed on the way in: by a parser, by a cast, or by preprocessing."""

import re
from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import product
from typing import Any

import msgspec
import numpy as np

from conformance.imitations.arithmetic import in_order, wrapped
from conformance.imitations.roundings import ROUNDINGS
from conformance.operations.agglomerative.mistakes.distances import READ_DOUBLES
from conformance.protocol.mistake import Mistake, Variety
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import as_samples

variant = Variety("distances", READ_DOUBLES)
parsing = Variety("distances", "Read each number with the language's own parser of doubles.")

_NUMBER = re.compile(r"(-?)(\d+)\.?(\d*)(?:e(.+))?")


def _over(values: Floats, scale: Any) -> Floats:
    return np.divide(values, np.where(scale == 0, 1.0, scale))


def _centred(samples: Floats) -> Floats:
    return samples - in_order(samples) / len(samples)


CHANGES: dict[str, Callable[[Floats], Floats]] = {
    "are centred on their mean": _centred,
    "are centred on their mean. It is a sum of shares": lambda s: s - in_order(s / len(s)),
    "are shifted by each feature's least value": lambda s: s - s.min(axis=0),
    "are shifted by the first sample": lambda s: s - s[0],
    "are standardised": lambda s: _over(_centred(s), s.std(axis=0)),
    "are standardised. The variance is over n - 1": lambda s: _over(_centred(s), s.std(0, ddof=1)),
    "are scaled to each feature's range": lambda s: _over(s - s.min(axis=0), np.ptp(s, axis=0)),
    "are divided by the largest value": lambda s: _over(s, abs(s).max()),
    "are divided by each feature's largest value": lambda s: _over(s, abs(s).max(axis=0)),
    "are scaled to unit length": lambda s: _over(s, np.linalg.norm(s, axis=1, keepdims=True)),
    "lose their signs": np.abs,
    "are clamped at 0": lambda s: np.maximum(s, 0.0),
    "are sorted": lambda s: s[np.lexsort(s.T[::-1])],
    "are read in reverse": lambda s: s[::-1],
    "each have their features sorted": lambda s: np.sort(s, axis=1),
}
"""Of the whole table."""
MANTISSAS: dict[str, Callable[[str, str], tuple[float, int]]] = {
    "all its digits as one number": lambda whole, part: (_horner(whole + part), -len(part)),
    "all its digits as one integer": lambda whole, part: (float(whole + part), -len(part)),
    "its whole part plus a quotient": lambda w, p: (_horner(w) + _horner(p) / 10.0 ** len(p), 0),
    "a sum of digits times tenths": lambda w, p: (_by_tenths(w, p, lambda unit: unit * 0.1), 0),
    "a sum of digits over tens": lambda w, p: (_by_tenths(w, p, lambda unit: unit / 10), 0),
}
"""From the digits before and after the point, to a number and the power of ten that it lacks."""
POWERS: dict[str, Callable[[float, int], float]] = {
    "multiplied by a power of ten": lambda value, e: value * 10.0**e,
    "multiplied or divided by a power of ten": lambda v, e: v * 10.0**e if e > 0 else v / 10.0**-e,
    "multiplied by a power's reciprocal": lambda v, e: v * (10.0**e if e > 0 else 1 / 10.0**-e),
}
SPELLINGS: dict[str, Callable[[str], str]] = {
    "A number's exponent is ignored": lambda text: text.partition("e")[0],
    "The sign of a number's exponent is ignored": lambda text: text.replace("e-", "e"),
    "A number between -1 and 0 loses its sign": lambda text: re.sub(r"^-0\.", "0.", text),
    "The zeros after a number's point are lost": lambda text: re.sub(r"\.0+(?=\d)", ".", text),
}


def variants() -> Iterator[Mistake]:
    for how, change in CHANGES.items():
        yield variant(as_samples, partial(_changed, change), f"The samples {how}.")
    for how, rounding in ROUNDINGS.items():
        yield variant(as_samples, partial(_each, rounding), f"The samples are read {how}.")
    kinds = {
        "Whole numbers": lambda x: x % 1 == 0,
        "Numbers without a point": lambda x: type(x) is int,
    }
    for bits, (kind, is_cast), way in product((32, 64, 16, 8), kinds.items(), ("wrap", "saturate")):
        cause = f"Whole numbers are read as {bits}-bit integers. {kind} {way}."
        yield variant(as_samples, partial(_each, partial(_cast, bits, way, is_cast)), cause)
    for cause, spelling in SPELLINGS.items():
        yield parsing(as_samples, partial(_each, partial(_respelt, spelling)), f"{cause}.")
    for (what, mantissa), (how, power) in product(MANTISSAS.items(), POWERS.items()):
        cause = f"Numbers are parsed by hand, which rounds more than once. Each is {what}, {how}."
        yield parsing(as_samples, partial(_each, partial(_parsed, mantissa, power)), cause)


def _changed(change: Callable[[Floats], Floats], samples: Any) -> Floats:
    return as_samples(change(as_samples(samples)))


def _each(read: Callable[[float], float], samples: Any) -> Floats:
    as_samples(samples)  # Bad input is refused as before.
    return as_samples([[read(value) for value in row] for row in samples])


def _cast(bits: int, way: str, is_cast: Callable[[float], bool], value: float) -> float:
    if not is_cast(value):
        return value
    limit = 2 ** (63 if way == "wrap" else bits - 1)
    return float(wrapped(np.array(min(max(int(value), -limit), limit - 1)), bits))


def _text(value: float) -> str:
    """As the runner writes it."""
    return msgspec.json.encode(value if isinstance(value, int) else float(value)).decode()


def _respelt(spelling: Callable[[str], str], value: float) -> float:
    return float(spelling(_text(value)))


def _parsed(
    mantissa: Callable[[str, str], tuple[float, int]],
    power: Callable[[float, int], float],
    value: float,
) -> float:
    sign, whole, part, exponent = _NUMBER.findall(_text(value))[0]
    number, lacking = mantissa(whole, part)
    return power(-number if sign else number, lacking + int(exponent or 0))


def _horner(digits: str) -> float:
    return reduce(lambda total, digit: total * 10 + int(digit), digits, 0.0)


def _by_tenths(whole: str, part: str, next_unit: Callable[[float], float]) -> float:
    total, unit = _horner(whole), 1.0
    for digit in part:
        unit = next_unit(unit)
        total += int(digit) * unit
    return total
