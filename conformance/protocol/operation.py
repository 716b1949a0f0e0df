"""One kind of request: its name, its messages, and how its answers are compared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec

from conformance.protocol.case import NonFinite, Request, Tolerance
from conformance.protocol.verdicts import Checks

Number = float | NonFinite
Rows = list[list[Number]]
Pair = Annotated[list[int], msgspec.Meta(min_length=2, max_length=2)]

ENVELOPE = ("id", "op")
"""The fields of every request. A message type lists only the others."""


class UnknownFieldError(ValueError):
    """Ignoring a field could give the right answer to another question."""


class Check(NamedTuple):
    """A part of an answer that reports count apart, among the cases that do not match."""

    name: str
    means: str
    passes: Callable[[Checks, bool], bool]
    """The flag says that the case states a tolerance, and that its numbers are within it."""
    of_labels: bool = False
    """It is not made under --no-labels."""


WHOLE_ANSWER = (Check("value", "the whole answer matches", lambda checks, tolerated: False),)


@dataclass(frozen=True, eq=False)
class Operation:
    name: str
    request_type: type[msgspec.Struct]
    """A field with a default is stated by every fixture. One that may be `UNSET` is optional."""
    answer_type: type[msgspec.Struct]
    tolerance: Tolerance = Tolerance(relative=1e-12, absolute=0.0)  # noqa: RUF009
    """What is `close` in a case that states no tolerance of its own."""
    group_by: str = ""
    """A request field whose values each get a row in summaries, in place of the operation's one."""
    groups: tuple[str, ...] = ()
    """Those values."""
    checks: tuple[Check, ...] = WHOLE_ANSWER
    pairs: tuple[str, ...] = ()
    """The fields that are lists of pairs, which the flat layout writes end to end."""
    label_fields: tuple[str, ...] = ()
    """The fields that a port may leave out under --no-labels."""
    refuses_only_labels: Callable[[Request], bool] = lambda request: False
    """Whether a bad request is a good one to a port that leaves those out."""
    numbered_since: str = ""
    """Before this scikit-learn, the processor can decide which `equivalent` answer it gives."""

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset((*ENVELOPE, *self.request_type.__struct_fields__))

    def completed(self, request: Request) -> Request:
        """With the default of each field that is left out. A ValueError if it breaks the protocol."""
        given = {name: value for name, value in request.items() if value is not None}
        if unknown := given.keys() - self._known:
            raise UnknownFieldError(
                f"{self.name} has no field {', '.join(map(repr, sorted(unknown)))}"
            )
        fields = msgspec.structs.asdict(msgspec.convert(given, self.request_type))
        return given | {
            name: value
            for name, value in fields.items()
            if name not in given and value is not None and value is not msgspec.UNSET
        }
