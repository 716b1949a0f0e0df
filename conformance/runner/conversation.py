"""Sending one batch of requests to a command, and learning how that ended."""

import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from conformance.cases.model import Request
from conformance.runner.adapter import Failure, Outcome
from conformance.runner.lines import ReplyReader
from conformance.runner.process import Process
from conformance.text import one_line

EXIT_PATIENCE = 2.0
_encode_lines = msgspec.json.Encoder().encode_lines


@dataclass(frozen=True)
class Timeouts:
    reply: float = 30.0
    """Seconds from one reply to the next."""
    startup: float = 20.0
    """Added for the first reply of the first launch, which may build the adapter."""


PATIENT = Timeouts(reply=600.0)
"""For adapters that are trusted to finish, and for the `large` suite."""


def timeouts_for(suites: Sequence[str], reply: float | None, startup: float) -> Timeouts:
    return Timeouts(reply or (PATIENT if "large" in suites else Timeouts()).reply, startup)


class Ending(NamedTuple):
    unanswered: list[Request]
    reason: str = ""
    stderr: str = ""
    timed_out: bool = False


class Conversation:
    """Talks to a command, a batch at a time.

    Input is closed after each batch, so an adapter need not flush. With `reuse`, later batches go
    to one long-lived process, for as long as it proves to answer while its input is open.
    """

    def __init__(self, command: Sequence[str], timeouts: Timeouts, *, reuse: bool) -> None:
        self._command, self._timeouts, self._reuse = command, timeouts, reuse
        self._process: Process | None = None
        self._launches = 0
        self._time_to_first_reply: float | None = None
        self.oddities: dict[str, str] = {}

    def close(self) -> str:
        process, self._process = self._process, None
        return process.stop() if process else ""

    def ask(self, batch: Sequence[Request]) -> Generator[Outcome, None, Ending]:
        try:
            return (yield from self._ask(batch))
        except BaseException:
            self.close()
            raise

    def _ask(self, batch: Sequence[Request]) -> Generator[Outcome, None, Ending]:
        pending = {request["id"]: request for request in batch}
        asked, reader, stray = set(pending), ReplyReader(), ""
        allowance = self._startup_allowance()
        process = self._process = self._process or Process(self._command)
        self._launches += 1
        process.send(_encode_lines(batch))
        if not self._reuse or self._time_to_first_reply is None:
            process.close_input()
        started = heard_at = time.monotonic()
        ended = False
        while not ended and (pending or not process.input_open):
            chunk = process.read()
            ended = chunk is None
            for outcome in reader.finish() if chunk is None else reader.feed(chunk):
                if pending.pop(outcome.id, None) is not None:
                    self._time_to_first_reply = (
                        self._time_to_first_reply or time.monotonic() - started
                    )
                    yield outcome
                    heard_at, allowance = time.monotonic(), 0.0
                elif outcome.id in asked:
                    yield Failure(outcome.id, "answered more than once")
                else:
                    stray = (
                        stray or f"it sent a reply with the unknown id {one_line(outcome.id, 80)!r}"
                    )
            silence = time.monotonic() - heard_at
            if process.input_open and silence > 0.5 + 2 * (self._time_to_first_reply or 0):
                self._reuse = False
                process.close_input()
                heard_at = time.monotonic()
            elif silence > (self._timeouts.reply + allowance if pending else EXIT_PATIENCE):
                break
        noise = (
            reader.first_noise
            and f"it printed lines that are not replies, such as {reader.first_noise!r}"
        )
        if not pending:
            self.oddities |= {
                kind: text for kind, text in (("stray", stray), ("noise", noise)) if text
            }
            if ended or not process.input_open:
                self._note_exit(process.exit_status(EXIT_PATIENCE if ended else 0))
                self.close()
            return Ending([])
        status = process.exit_status(EXIT_PATIENCE if ended else 0)
        clues = [
            self._how_it_ended(status, ended),
            "its last line is cut off" * reader.cut_off,
            stray,
            noise,
        ]
        return Ending(
            list(pending.values()), "; ".join(filter(None, clues)), self.close(), not ended
        )

    def _startup_allowance(self) -> float:
        if self._launches == 0:
            return self._timeouts.startup
        return min(2 * (self._time_to_first_reply or 0), self._timeouts.startup)

    def _note_exit(self, status: int | None) -> None:
        if status is None:
            self.oddities["exit"] = "it did not end when its input did, and was stopped"
        elif status != 0:
            self.oddities["exit"] = f"it exited with status {status} after its last reply"

    def _how_it_ended(self, status: int | None, ended: bool) -> str:
        if not ended:
            return f"no reply within {self._timeouts.reply:g} s"
        if status is None:
            return "the adapter closed its output without replying"
        if status < 0:
            return f"the adapter was killed by signal {-status}"
        return f"the adapter exited with status {status} without replying"
