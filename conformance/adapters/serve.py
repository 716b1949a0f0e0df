"""Speak the protocol on standard input and output."""

import sys
from collections.abc import Callable

import msgspec

from conformance.cases.model import Answer, Request
from conformance.operations import BY_NAME, check_request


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
        request = {name: value for name, value in request.items() if value is not None}
        if isinstance(request.get("op"), str) and request["op"] not in BY_NAME:
            return {"id": request.get("id"), "unsupported": f"unknown op {request['op']!r}"}
        check_request(request)
    except ValueError as error:
        return {"id": request.get("id"), "error": f"not a request: {error}"}
    return {"id": request["id"], **answer(request)}
