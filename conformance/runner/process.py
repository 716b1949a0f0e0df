"""One launch of an adapter: its three pipes, in bounded memory, and the end of all it started."""

import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, cast

import psutil

from conformance.errors import CannotJudgeError
from conformance.text import command_line, printable

STDERR_KEPT = 2**17
STDERR_TAIL = 2000
LAST_LINES = 5
"""What a summary shows of standard error."""
CAUSE = re.compile(
    r"(?i)^(?!\s|note:).*(exception|error|panic|stack overflow|fatal).*", re.MULTILINE
)
CHUNK = 2**16
POLL = 0.05
DRAIN = 0.5
"""How long output may keep coming after the adapter exits, should a descendant hold the pipe."""


def _tail(stderr: str) -> str:
    """.NET, Java and Rust print the cause before a long trace, so it is repeated after it."""
    tail = stderr[-STDERR_TAIL:]
    causes = list(CAUSE.finditer(stderr))
    lines = stderr[causes[-1].start() :].splitlines() if causes else []
    if len(lines) <= LAST_LINES:
        return tail
    return "\n".join([tail, "The cause:", *(line[:200] for line in lines[:2])])[-STDERR_TAIL:]


class Process:
    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        # Descendants inherit this variable, which finds them even after their parent has gone.
        self._mark = f"LODESTAR_LAUNCH_{uuid.uuid4().hex.upper()}"
        program = command[0]
        if folder and os.path.dirname(program):  # noqa: PTH120 (pathlib drops a leading ./)
            program = str(folder.absolute() / program)
        try:
            self._popen = subprocess.Popen(
                [shutil.which(program) or program, *command[1:]],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**os.environ, self._mark: "1"},
                start_new_session=True,
            )
        except OSError as error:
            quoted_whole = len(command) == 1 and " " in command[0]
            hint = "; no shell runs it, so give its words apart, not in quotes" * quoted_whole
            raise CannotJudgeError(
                f"cannot start the adapter {command_line(command)}: {error.strerror}{hint}"
            ) from None
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.Queue[bytes | None] = queue.Queue(maxsize=64)
        self._stderr = b""
        self._stopped = False
        self._exited_at: float | None = None
        self.input_open = True
        self._threads = [
            threading.Thread(target=pump, daemon=True)
            for pump in (self._pump_input, self._pump_output, self._pump_stderr)
        ]
        for thread in self._threads:
            thread.start()

    def send(self, data: bytes) -> None:
        self._input.put(data)

    def close_input(self) -> None:
        self.input_open = False
        self._input.put(None)

    def read(self) -> bytes | None:
        """The next piece of output, empty if there is none for now, and None after the last."""
        if self._exited_at is None and self._popen.poll() is not None:
            self._exited_at = time.monotonic()
        try:
            return self._output.get(timeout=POLL)
        except queue.Empty:
            drained = self._exited_at is not None and time.monotonic() > self._exited_at + DRAIN
            return None if drained else b""

    def exit_status(self, patience: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._popen.wait(patience)
        return None

    def stop(self) -> str:
        """End the adapter and its descendants, and return the tail of its standard error."""
        if not self._stopped:
            self._stopped = True
            self.close_input()
            self._kill_all()
            self._popen.wait()
            self._threads[-1].join(DRAIN)
        return printable(_tail(self._stderr.decode(errors="replace").replace("\r\n", "\n").strip()))

    def _kill_all(self) -> None:
        doomed = []
        if self._popen.poll() is None:
            with suppress(psutil.Error):
                doomed = psutil.Process(self._popen.pid).children(recursive=True)
        self._popen.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        ours = psutil.Process().create_time()
        for process in psutil.process_iter():
            # On macOS, psutil 7.2.2 raises SystemError for an environment that it may not read.
            with suppress(psutil.Error, OSError, SystemError):
                if process.create_time() >= ours and self._mark in process.environ():
                    doomed.append(process)
        for process in doomed:
            with suppress(psutil.Error):
                process.kill()

    def _pump_input(self) -> None:
        with suppress(OSError), cast("IO[bytes]", self._popen.stdin) as pipe:
            for data in iter(self._input.get, None):
                pipe.write(data)
                pipe.flush()

    def _pump_output(self) -> None:
        with cast("BufferedReader", self._popen.stdout) as pipe:
            while not self._stopped:
                chunk = pipe.read1(CHUNK) or None
                while not self._stopped:
                    with suppress(queue.Full):
                        self._output.put(chunk, timeout=POLL)
                        break
                if chunk is None:
                    return

    def _pump_stderr(self) -> None:
        with cast("BufferedReader", self._popen.stderr) as pipe:
            while chunk := pipe.read1(CHUNK):
                self._stderr = (self._stderr + chunk)[-STDERR_KEPT:]
