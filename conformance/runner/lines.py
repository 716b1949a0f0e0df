"""From an adapter's standard output to replies, whatever else is in it."""

import re
from collections.abc import Iterator

import msgspec

from conformance.protocol.verdicts import MALFORMED
from conformance.runner.adapter import Failure, Outcome, Reply
from conformance.text import one_line

LONGEST_LINE = 2**25
"""Ten times the longest right reply."""

_ID = re.compile(rb'"id"\s*:\s*("(?:[^"\\]|\\.){1,500}")')
_TEXT_OR_BARE_WORD = re.compile(
    rb'"(?:[^"\\]|\\.)*+"|(?<=[\[,: ])([-+]?)(nan|na|infinity|inf)(?=\s*[\],}])', re.IGNORECASE
)
_decode = msgspec.json.Decoder().decode


class ReplyReader:
    """Feed it output as it comes. Lines that name no id are noise."""

    def __init__(self) -> None:
        self._partial = bytearray()
        self.noise = ""

    def feed(self, chunk: bytes) -> Iterator[Outcome]:
        *lines, rest = chunk.split(b"\n")
        if lines:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        if len(self._partial) < LONGEST_LINE:
            self._partial += rest
        for line in lines:
            if b'"id"' in line:
                yield from self._parse(line)
            elif line.strip():
                self._note_noise(line)

    def finish(self) -> Iterator[Outcome]:
        """A last line needs no line end. If it is cut off, its case may well be innocent."""
        for outcome in self._parse(bytes(self._partial)) if self._partial.strip() else ():
            if isinstance(outcome, Reply):
                self._partial.clear()
                yield outcome

    @property
    def cut_off(self) -> str:
        return "its last line is cut off" if b'"id"' in self._partial else ""

    def _parse(self, line: bytes) -> Iterator[Outcome]:
        try:
            yield self._reply(line)
            return
        except (ValueError, RecursionError) as error:
            problem = str(error)
        # Noise or a cut-off reply with no line end leaves a sound reply at the end of the line.
        start = line.rfind(b"{")
        try:
            sound = self._reply(line[start:]) if start > 0 else None
        except (ValueError, RecursionError):
            sound = None
        damaged = line[:start] if sound else line
        # A line with an "op" is a request that the adapter has logged.
        if b'"op"' not in damaged and (named := _ID.search(damaged)):
            if not damaged.lstrip().startswith(b"{"):
                problem = "a reply is one JSON object, alone on one line"
            case_id = named[1][1:-1].decode(errors="replace").replace("\\/", "/")
            yield Failure(case_id, MALFORMED + one_line(problem))
        else:
            self._note_noise(damaged)
        if sound:
            yield sound

    @staticmethod
    def _reply(line: bytes) -> Reply:
        try:
            fields = _decode(line)
        except (
            msgspec.DecodeError
        ):  # A bare NaN is no JSON, but it is plain what the port computed.
            fields = _decode(_TEXT_OR_BARE_WORD.sub(_spelt, line))
        if not isinstance(fields, dict) or not isinstance(fields.get("id"), str):
            raise ValueError("a reply is an object whose id is a string")
        return Reply(fields["id"], fields)

    def _note_noise(self, line: bytes) -> None:
        if not self.noise:
            example = one_line(line[:200].decode(errors="replace"), 80)
            self.noise = f"it printed lines that are not replies, such as {example!r}"


def _spelt(match: re.Match[bytes]) -> bytes:
    if not match[2]:
        return match[0]
    sign = match[1].strip(b"+")
    return b'"%sInfinity"' % sign if match[2].lower().startswith(b"i") else b'"NaN"'
