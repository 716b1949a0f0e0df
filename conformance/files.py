"""Reading and writing whole files, with errors that name them."""

import gzip
import uuid
import zlib
from pathlib import Path

from conformance.errors import CannotJudgeError

LARGEST_FILE = 2**30


def read_file(path: Path) -> bytes:
    """The content, unpacked if the name ends in .gz."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise CannotJudgeError(f"{path} is larger than the limit of 1 GiB")
        content = path.read_bytes()
        return gzip.decompress(content) if path.suffix == ".gz" else content
    except (OSError, EOFError, zlib.error) as error:
        raise CannotJudgeError(f"cannot read {path}: {_cause(error)}") from None


def read_json_bytes(path: Path) -> bytes:
    """As `read_file`, less the byte order mark that Windows editors put first."""
    return read_file(path).removeprefix(b"\xef\xbb\xbf")


def write_file(path: Path, content: bytes | str) -> None:
    """Write all of it or nothing, packed if the name ends in .gz or .tgz."""
    data = content.encode() if isinstance(content, str) else content
    if path.suffix in (".gz", ".tgz"):
        data = gzip.compress(data, mtime=0)
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CannotJudgeError(f"cannot write {path}: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
