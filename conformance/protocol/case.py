"""A case, and the manifest of a folder of cases."""

from typing import Any, Literal, get_args

import msgspec

Request = dict[str, Any]
Answer = dict[str, Any]

Precision = Literal["double", "single"]
"""What a port computes in: float64 or float32."""

REFUSED: Answer = {"error": "refused"}

NonFinite = Literal["NaN", "Infinity", "-Infinity"]
"""JSON has no such numbers, so requests and answers spell them as strings."""
NON_FINITE = get_args(NonFinite)


class Tolerance(msgspec.Struct, frozen=True):
    """A value is close when |value - expected| <= absolute + relative * |expected|."""

    relative: float
    absolute: float

    def slack(self, expected: float) -> float:
        return self.absolute + self.relative * abs(expected)

    def allows(self, value: float, expected: float) -> bool:
        return abs(value - expected) <= self.slack(expected)


class OtherAnswer(msgspec.Struct, frozen=True):
    """What some scikit-learn versions answer in place of `expected`."""

    sklearn: list[str]
    expected: Answer


class Case(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A request and the right answer to it.

    `tolerance` marks an answer whose last bits are an accident, so that a close one passes.
    """

    format: int = msgspec.field(default_factory=lambda: 1)  # A factory, so it is always written.
    suite: str = "custom"
    request: Request
    expected: Answer
    tolerance: Tolerance | None = None
    other_versions: list[OtherAnswer] = []
    note: str = ""
    tie_density: float | None = None
    smoke: bool = False
    source: str = ""
    precision: Precision = "double"
    """What the port is taken to compute in. `tolerance` is fitted to that."""

    @property
    def id(self) -> str:
        return str(self.request["id"])

    @property
    def size(self) -> int:
        return size_of(self.request)

    def expecting(self, answer: Answer) -> "Case":
        return msgspec.structs.replace(self, expected=answer)

    def for_version(self, version: str) -> "Case":
        """This case as scikit-learn `version` (such as "1.2") answers it."""
        for other in self.other_versions:
            if version in other.sklearn:
                return self.expecting(other.expected)
        return self


def size_of(request: Request) -> int:
    """The number of samples, or else the length of the longest list."""
    if "samples" in request:
        return len(request["samples"])
    lengths = (len(value) for value in request.values() if isinstance(value, list))
    return int(request.get("n_samples", max(lengths, default=0)))


class Draft(msgspec.Struct, frozen=True, omit_defaults=True):
    """A case that scikit-learn has yet to answer."""

    request: Request
    note: str
    tolerance: Tolerance | None = None
    tie_density: float | None = None


class Build(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an answer belongs to."""

    sklearn: str
    scipy: str
    numpy: str
    python: str = ""
    platform: str
    fused: list[str] = []
    """The steps whose arithmetic differs from plain IEEE doubles, found by probing."""


class Strength(msgspec.Struct, frozen=True):
    """How many of the catalogued mistakes the fixtures catch, each in at least three cases."""

    caught: int
    mistakes: int


class FileEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    suite: str
    cases: int
    sha256: str
    """Of the content, unpacked."""
    strength: Strength | None = None


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    """The files of a fixture folder, their hashes, and where their answers came from."""

    format: int
    layout: Literal["rows", "flat"]
    golden: Build
    other_versions: list[Build]
    strength: Strength | None
    files: dict[str, FileEntry]
