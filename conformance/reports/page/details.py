"""The data behind the page's viewer: as many cases as fit, the most instructive first."""

import base64
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from conformance.errors import CannotJudgeError
from conformance.operations import OPERATIONS, family_of, has_answer
from conformance.protocol.case import Answer
from conformance.protocol.comparison import typed
from conformance.protocol.verdicts import MalformedReplyError
from conformance.reports.page.packing import Pool
from conformance.results.model import Evidence
from conformance.text import one_line, printable

UNFLUSHED = 100_000
"""More bytes than zlib holds back."""


class Detail(NamedTuple):
    evidence: Evidence | None
    stderr: str = ""
    drawable: bool = True


def pack_details(details: Sequence[Detail], budget: int) -> tuple[str, int]:
    """With how many of them it holds. It is one JSON list: a number is the next detail's text."""
    pool, stream, chunks = Pool(), zlib.compressobj(9, wbits=31), []
    departures: dict[str, int] = {}
    left, count = budget * 3 // 4 - UNFLUSHED, 0
    chunks.append(stream.compress(b"[null"))
    for detail in details:
        known = len(pool.texts)
        number = pool.number(_json(_entry(detail, pool, departures)))
        more = b"," + msgspec.json.encode([*pool.texts[known:], number])[1:-1]
        if len(more) > left:
            break
        chunks.append(stream.compress(more))
        left, count = left - len(chunks[-1]), count + 1
    chunks += [stream.compress(b"]"), stream.flush()]
    return base64.b64encode(b"".join(chunks)).decode(), count


def _entry(detail: Detail, pool: Pool, departures: dict[str, int]) -> dict[str, object]:
    def fields(message: Answer) -> dict[str, int]:
        """Values stay JSON text, because a browser would round large integers."""
        named = ((name, value) for name, value in message.items() if name != "id")
        return {one_line(name, 40): pool.number(_json(value)) for name, value in named}

    entry: dict[str, object] = {"stderr": printable(detail.stderr)} if detail.stderr else {}
    if evidence := detail.evidence:
        sides = msgspec.structs.asdict(evidence)
        entry |= {side: pool.number(_json(fields(sides[side] or {}))) for side in sides}
        if detail.drawable:
            # Most versions repeat one another's answers, and finding a departure is the slow part.
            if (key := _json(entry)) not in departures:
                departures[key] = pool.number(_json(drawing_of(evidence)))
            entry["drawing"] = departures[key]
    return entry


def drawing_of(evidence: Evidence) -> dict[str, object] | None:
    """What a picture needs beside the messages. None unless there are two answers to draw."""
    request, expected, answer = evidence.request, evidence.expected, evidence.answer or {}
    if (operation := OPERATIONS.get(str(request.get("op")))) is None:
        return None
    if not (has_answer(request, expected) and has_answer(request, answer)):
        return None
    family = family_of(request)
    try:
        typed(expected, operation.answer_type)
        departure = None
        if _is_well_formed(operation.answer_type, expected, answer):
            departure = family.departure(request, expected, answer)
    except (LookupError, TypeError, ValueError, MalformedReplyError) as error:
        raise CannotJudgeError(
            f"the results are damaged: case {request.get('id')!r} is not usable ({error!r})"
        ) from None
    return {"family": family.name, "tolerance": operation.tolerance, "departure": departure}


def _is_well_formed(shape: type[msgspec.Struct], expected: Answer, answer: Answer) -> bool:
    try:
        return bool(typed(expected | answer, shape))  # Under --no-labels, fields may be left out.
    except MalformedReplyError:
        return False


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
