"""A family of operations, and the parts that its folder may hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from conformance.protocol import shrinking
from conformance.protocol.case import Answer, Case, Draft, Request, Tolerance
from conformance.protocol.draws import Draws
from conformance.protocol.mistake import Mistake, Replacement
from conformance.protocol.operation import Operation
from conformance.protocol.probing import Observation, Probing
from conformance.protocol.single import usual_tolerance
from conformance.protocol.verdicts import Verdict

if TYPE_CHECKING:
    from conformance.protocol.fitting import Fit  # It imports NumPy.

Value = TypeVar("Value")

REFUSALS = "refusals"
"""The stage that every family has: input refused or accepted wrongly, and crashes."""


class Suite(NamedTuple):
    name: str
    holds: str
    """A sentence for the manual and the report."""
    large: bool = False
    """Stored packed, given longer to answer, and run only when named."""


class Stage(NamedTuple):
    """A part of the computation at which a port can depart."""

    name: str
    covers: str
    section: str
    """Where it is specified, as in "spec.md#the-cut"."""
    fields: tuple[str, ...] = ()
    """Unless the family locates for itself, a port departs at the first stage whose fields differ."""


class FollowUp(NamedTuple):
    """For a fault that no single answer shows, such as an ignored seed.

    It is sought behind every answer that would pass, since even an exact one can be luck.
    """

    requests: Callable[[Case], list[Request]]
    """Without ids. Cases that give the same list share one set of answers."""
    fault: Callable[[list[Request], list[Answer]], str | None]
    """From those requests and the port's answers to them, which are well formed."""


class Part(Generic[Value]):
    """The attribute `name` of the folder's `module`, which is imported on first use."""

    def __init__(self, module: str, name: str, default: Value) -> None:
        self.module, self.name, self.default = module, name, default

    def __get__(self, family: "Family", _: type) -> Value:
        return cast("Value", getattr(family.module(self.module), self.name, self.default))


@dataclass(frozen=True, eq=False)
class Family:
    """What a folder's `__init__.py` declares as `FAMILY`. The parts are in its other modules."""

    package: str
    title: str
    spec: str
    """Its page in docs/."""
    suites: tuple[Suite, ...]
    stages: tuple[Stage, ...]
    operations: tuple[Operation, ...]

    # Required, as is oracle.py. Tables are by operation, except where they are by suite.
    reference = Part[Mapping[str, Callable[..., Answer]]]("reference", "ANSWERS", {})
    """From a request's fields, as keywords, to the answer's. A ValueError is a refusal."""
    check_gradable = Part[Callable[[Request], None]]("reference", "check_gradable", lambda _: None)
    """Raises ValueError for a user's request that claims an answer, but that grading cannot read."""
    drafts = Part[Mapping[str, Callable[[], Iterable[Draft]]]]("cases", "DRAFTS", {})
    """By suite."""

    graders = Part[Mapping[str, Callable[[Case, Answer, bool], Verdict]]]("grading", "GRADERS", {})
    """In place of comparing field by field. The flag is False under --no-labels."""
    equivalences = Part[Mapping[str, Callable[[Case, Answer], str | None]]](
        "legality", "EQUIVALENCES", {}
    )
    """If an answer is the golden one numbered, ordered or signed another way, says which."""
    faults = Part[Mapping[str, Callable[[Case, Answer], str | None]]]("legality", "FAULTS", {})
    """What makes an answer illegal, or None. It may raise UndecidedError."""
    follow_ups = Part[Mapping[str, FollowUp]]("follow_ups", "FOLLOW_UPS", {})
    """Apart from legality, which a passing run never needs to import."""

    single_request = Part[Callable[[Request], Request]](
        "single", "reachable", lambda request: request
    )
    """A good request with the same answer, whose stopping rule float32 can meet."""
    single_tolerance = Part[Callable[[Case], Tolerance | None]](
        "single", "tolerance", usual_tolerance
    )
    """For good input in float32's range. None if float32 cannot resolve its ties or margins."""

    mistakes = Part[Sequence[Mistake]]("mistakes", "MISTAKES", ())
    variants = Part[Callable[[str], Sequence[Mistake]]]("variants", "variants", lambda stage: ())
    """By stage, generated mistakes. They are tried after the catalogue's."""
    guards = Part[Callable[[Sequence[Mistake], Answer | None], Sequence[Replacement]]](
        "replaying", "guards", lambda mistakes, earlier: ()
    )
    """More replacements for a replay: to end a loop, or to reuse the stages of an earlier answer."""
    reusable = Part[Callable[[Case, Sequence[Mistake]], Answer | None]](
        "replaying", "reusable", lambda case, mistakes: None
    )
    """The golden answer, if `guards` may reuse it under these mistakes."""
    locate = Part[Callable[[Case, Answer], str] | None]("locating", "locate", None)
    """The stage at which a well-formed answer to good input departs."""
    probe = Part[Callable[[Sequence[Observation], bool], Probing] | None]("probing", "probe", None)
    """Locates one group's answers together, and may ask for more. The flag is as for `graders`."""
    replay_work = Part[float]("replaying", "WORK", 0.5)
    """What a replay of a small case costs the diagnosis, in units of about a millisecond."""

    fresh = Part[Mapping[str, Callable[[Draws], Iterator[Draft | Case]]]]("fresh", "FRESH", {})
    """By suite, new good requests without end. By default, the suite's own are resampled."""
    is_robust = Part[Callable[[Request], bool]]("screening", "is_robust", lambda request: True)
    """Whether scikit-learn's answer to a good request owes nothing to accident."""
    simplifications = Part[Callable[[Request], Iterator[Request]]](
        "shrinking", "simplifications", shrinking.simplifications
    )
    retuned = Part[Callable[[Request, Request], Iterable[Request]]](
        "shrinking", "retuned", lambda changed, original: [changed]
    )
    """A simplified request, with its parameters fitted again to what is left."""
    complexity = Part[Callable[[Request], tuple[Any, ...]]](
        "shrinking", "complexity", shrinking.complexity
    )

    steps = Part[Callable[[Case], Iterable[str]] | None]("explaining", "steps", None)
    """The reference's steps on good input, as lines."""
    difference = Part[Callable[[Case, Answer], Iterable[str]] | None](
        "explaining", "difference", None
    )
    """Where and why a well-formed answer departs, as lines."""
    departure = Part[Callable[[Request, Answer, Answer], object]](
        "explaining", "departure", lambda request, expected, answer: None
    )
    """What picture.js needs beside a good request, the golden answer and a well-formed other."""

    fits = Part[Mapping[str, "type[Fit]"]]("fitting", "FITS", {})
    """By the name that `fit --algorithm` takes."""

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @property
    def picture(self) -> str:
        """The script that draws a case in the report. Without one, fields are set side by side."""
        path = self.folder / "picture.js"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    @property
    def groups(self) -> list[str]:
        return [group for one in self.operations for group in one.groups or [one.name]]

    def module(self, name: str) -> ModuleType | None:
        return _module(f"{self.package}.{name}")


@cache
def _module(name: str) -> ModuleType | None:
    return import_module(name) if find_spec(name) else None
