"""Sending one batch of requests to a command, and learning how that ended."""

import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from conformance.operations import SUITES
from conformance.protocol.case import Request
from conformance.runner.adapter import Outcome
from conformance.runner.inbox import Inbox
from conformance.runner.lines import ReplyReader
from conformance.runner.process import Process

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
    large = any(suite in SUITES and SUITES[suite].large for suite in suites)
    return Timeouts(reply or (PATIENT if large else Timeouts()).reply, startup)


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

    def __init__(
        self, command: Sequence[str], timeouts: Timeouts, *, reuse: bool, folder: Path | None = None
    ) -> None:
        self._folder = folder
        self._command, self._timeouts, self._reuse = command, timeouts, reuse
        self._process: Process | None = None
        self._is_first_launch = True
        self._start_up: float | None = None
        """Seconds to the first sign of life: a reply, or an exit."""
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
        inbox, reader = Inbox(batch), ReplyReader()
        process = self._process = self._process or Process(self._command, self._folder)
        process.send(_encode_lines(batch))
        if not self._reuse or self._start_up is None:
            process.close_input()
        ended = yield from self._listen(process, reader, inbox)
        status = process.exit_status(EXIT_PATIENCE if ended else 0)
        if status == 0:
            yield from inbox.empty_replies()
        clues = {"stray": inbox.stray, "noise": reader.noise}
        if inbox.pending:
            reasons = self._how_it_ended(status, ended), reader.cut_off, *clues.values()
            reason = "; ".join(filter(None, reasons))
            return Ending(list(inbox.pending.values()), reason, self.close(), not ended)
        self.oddities |= {kind: text for kind, text in clues.items() if text}
        if ended or not process.input_open:
            self._note_exit(status)
            self.close()
        return Ending([])

    def _listen(
        self, process: Process, reader: ReplyReader, inbox: Inbox
    ) -> Generator[Outcome, None, bool]:
        """Until all is answered, the output ends (True) or the adapter is silent for too long."""
        allowance, self._is_first_launch = self._startup_allowance(), False
        started = heard_at = time.monotonic()
        while inbox.pending or not process.input_open:
            chunk, waiting = process.read(), len(inbox.pending)
            yield from inbox.sort(reader.finish() if chunk is None else reader.feed(chunk))
            now = time.monotonic()
            if chunk is None or len(inbox.pending) < waiting:
                self._start_up = self._start_up or now - started
                heard_at, allowance = now, 0.0
            if chunk is None:
                return True
            if process.input_open and now - heard_at > 0.5 + 2 * (self._start_up or 0):
                self._reuse, heard_at = False, now
                process.close_input()
            if now - heard_at > (
                self._timeouts.reply + allowance if inbox.pending else EXIT_PATIENCE
            ):
                break
        return False

    def _startup_allowance(self) -> float:
        if self._is_first_launch:
            return self._timeouts.startup
        return min(2 * (self._start_up or 0), self._timeouts.startup)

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
