"""Which files a command may replace.

An input is never replaced. A file that the user did not name is replaced only if it is
recognisably the command's own earlier output.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from conformance.errors import CannotJudgeError
from conformance.files import is_stream, read_json_bytes, write_files


def protect_inputs(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """Raise if an output is an input or another output, under whatever name or link."""
    read = {_identity(path): path for path in inputs if path}
    written = set()
    for path in filter(None, outputs):
        identity = _identity(path)
        if identity in read and (path.is_file() or not is_stream(path)):
            raise CannotJudgeError(
                f"{path} would replace the input {read[identity]}; each needs a path of its own"
            )
        if identity in written and not is_stream(path):
            raise CannotJudgeError(f"two outputs go to {path}; each needs a path of its own")
        written.add(identity)


@dataclass(frozen=True)
class OutputFolder:
    """A folder in which the command, not the user, chooses the files' names."""

    path: Path
    is_own: Callable[[str, bytes], bool] = lambda name, content: False
    """Whether a file of this name and content is the command's earlier output."""

    def check(self, names: Iterable[str]) -> None:
        """`write` does this too. Call it before long work, so that a refusal comes early."""
        if self.path.exists() and not self.path.is_dir():
            raise CannotJudgeError(f"cannot write into {self.path}: it is not a folder")
        for name in names:
            path = self.path / name
            if os.path.lexists(path) and not self.holds_own(name):
                raise CannotJudgeError(
                    f"{path} exists and is no earlier output that may be replaced, so nothing was "
                    "written; move it, or choose another folder"
                )

    def holds_own(self, name: str) -> bool:
        path = self.path / name
        try:
            return path.is_file() and self.is_own(name, read_json_bytes(path))
        except CannotJudgeError:
            return False

    def write(self, files: Mapping[str, bytes | str]) -> None:
        self.check(files)
        write_files({self.path / name: content for name, content in files.items()})


def _identity(path: Path) -> object:
    """The same for links to one file, and for its name in another letter case."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return os.path.normcase(os.path.realpath(path))
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
