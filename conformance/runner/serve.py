"""Speak the protocol on standard input and output."""

import sys
from collections.abc import Callable

import msgspec

from conformance.operations import UnknownOperationError, completed
from conformance.protocol.case import Answer, Request
from conformance.protocol.operation import UnknownFieldError


def serve(answer: Callable[[Request], Answer]) -> None:
    """Requests may be typed by hand, so one that breaks the protocol is refused with the reason."""
    for line in sys.stdin.buffer:
        if line.strip():
            sys.stdout.buffer.write(msgspec.json.encode(_reply(line, answer)) + b"\n")
            sys.stdout.buffer.flush()


def _reply(line: bytes, answer: Callable[[Request], Answer]) -> Answer:
    request: Request = {}
    try:
        request = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=dict)
        request = completed(request)
        if not isinstance(request.get("id"), str):
            raise ValueError("id must be a string")
    except (UnknownFieldError, UnknownOperationError) as error:
        return {"id": request.get("id"), "unsupported": str(error)}
    except ValueError as error:
        return {"id": request.get("id"), "error": f"not a request: {error}"}
    return {"id": request["id"], **answer(request)}
