"""What the harness needs to know about a kind of request."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from conformance.cases.model import Answer, Case, Request
from conformance.verdicts import MalformedReplyError, Verdict

Shape = TypeVar("Shape")


@dataclass(frozen=True)
class Operation:
    names: tuple[str, ...]
    request_type: type[msgspec.Struct]
    answer_type: type[msgspec.Struct]
    reference: Callable[[Any, Request], Answer]
    """Answers a request with the given `lodestar_ref` package, or raises ValueError."""
    grade: Callable[[Case, Answer, bool], Verdict]
    """Grades an answer to good input, with or without labels, or raises MalformedReplyError."""
    check_gradable: Callable[[Request], None] = lambda request: None
    """Raises ValueError for a request that claims an answer, but that `grade` could not work on."""


def shaped(reply: Answer, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(reply, shape)
    except msgspec.ValidationError as error:
        raise MalformedReplyError(str(error)) from None


def digest_of(answer: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(answer), digest_size=6).hexdigest()
