"""The three of SciPy's distributions that searches use most, drawn as SciPy draws them."""

from dataclasses import dataclass
from math import exp, log

from lodestar_ref.common.random_stream import Stream


@dataclass(frozen=True)
class Uniform:
    """From `loc` to `loc + scale`."""

    loc: float
    scale: float

    def rvs(self, random_state: Stream) -> float:
        if self.scale < 0:
            raise ValueError(f"a uniform distribution's scale may not be negative: {self}")
        if self.scale == 0:
            return float(self.loc)
        return float(random_state.random_sample() * self.scale + self.loc)


@dataclass(frozen=True)
class LogUniform:
    """From `a` to `b`, with a uniform logarithm."""

    a: float
    b: float

    def rvs(self, random_state: Stream) -> float:
        if not 0 < self.a < self.b:
            raise ValueError(f"a log-uniform distribution needs 0 < a < b: {self}")
        return exp(log(self.a) + random_state.random_sample() * (log(self.b) - log(self.a)))


@dataclass(frozen=True)
class RandInt:
    """From `low` up to, but without, `high`."""

    low: int
    high: int

    def rvs(self, random_state: Stream) -> int:
        if self.low >= self.high:
            raise ValueError(f"a range of integers needs low < high: {self}")
        return int(random_state.randint(self.low, self.high))
