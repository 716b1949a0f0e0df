"""Reading and writing whole files, with errors that name them. outputs.py says which may be written."""

import gzip
import os
import re
import shutil
import tempfile
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from conformance.errors import CannotJudgeError

LARGEST_FILE = 2**30
PIECE = 2**20


def read_file(path: Path) -> bytes:
    """The content, unpacked if the name ends in .gz."""
    too_large = CannotJudgeError(f"{path} holds more than the limit of 1 GiB")
    with _naming("read", path), gzip.open(path) if _packed(path) else path.open("rb") as file:
        if path.is_file():
            # Seeking unpacks without keeping, so a small file cannot fill the memory.
            if (
                file.seek(LARGEST_FILE + 1) if _packed(path) else path.stat().st_size
            ) > LARGEST_FILE:
                raise too_large
            file.seek(0)
            return file.read()
        pieces = []
        while piece := file.read(PIECE):
            pieces.append(piece)
            if len(pieces) * PIECE > LARGEST_FILE:
                raise too_large
        return b"".join(pieces)


def read_json_bytes(path: Path) -> bytes:
    """As `read_file`, less the byte order mark that Windows editors put first."""
    return read_file(path).removeprefix(b"\xef\xbb\xbf")


def files_under(path: Path, endings: tuple[str, ...]) -> list[Path]:
    """A file itself, or a folder's files with these endings in any letter case, at any depth.

    Hidden folders, such as .git, are left out.
    """
    if not path.is_dir():
        return [path]

    def refuse(error: OSError) -> None:
        raise error

    found, visited = [], set()
    with _naming("read", path):
        for folder, folders, names in os.walk(path, onerror=refuse, followlinks=True):
            again = os.path.realpath(folder) in visited
            visited.add(os.path.realpath(folder))
            folders[:] = [] if again else sorted(name for name in folders if name[0] != ".")
            wanted = (name for name in names if name.lower().endswith(endings))
            found += [] if again else [Path(folder, name) for name in wanted]
    return sorted(found)


def write_file(path: Path, content: bytes | str) -> None:
    write_files({path: content})


def write_files(files: Mapping[Path, bytes | str]) -> None:
    """Replace none until all are on the disk. Each is packed if its name ends in .gz or .tgz."""
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            if _packed(path) or path.suffix.lower() == ".tgz":
                data = gzip.compress(data, mtime=0)
            with _naming("write", path):
                if is_stream(path):
                    _add_to_stream(path, data)
                    continue
                target = path.resolve()
                if target.exists() and not os.access(target, os.W_OK):
                    raise PermissionError("it is read-only")
                target.parent.mkdir(parents=True, exist_ok=True)
                draft = target.with_name(f".{target.name[:40]}.{uuid.uuid4().hex[:8]}")
                draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
                cleanup.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(data)
                if target.exists():
                    shutil.copymode(target, draft)
                drafts[target] = draft
        for target, draft in drafts.items():
            with _naming("write", target):
                draft.replace(target)


def is_stream(path: Path) -> bool:
    """A device, a pipe or an open descriptor, which is added to and never replaced."""
    named = re.fullmatch(r"/(dev|proc/\w+)/fd/\d+", path.as_posix())
    return bool(named or _standard_descriptor(path)) or (path.exists() and not path.is_file())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """For reading a file and writing it back, while other runs on this machine wait."""
    import filelock

    # Not beside the file, where it would end up in the user's repository.
    # Each user has their own, since one cannot open another's in a shared temporary folder.
    place = os.path.expanduser("~") + os.path.normcase(os.path.realpath(path))  # noqa: PTH111
    name = sha256(os.fsencode(place)).hexdigest()[:16]
    lock = Path(tempfile.gettempdir(), f"lodestar-ref-{name}.lock")
    with ExitStack() as held:
        with _naming("lock", lock):
            held.enter_context(filelock.FileLock(lock))
        yield


def _standard_descriptor(path: Path) -> int | None:
    """1 or 2 if standard output or error goes to this very file, as it does to /dev/stdout."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if path.stat().st_ino and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _add_to_stream(path: Path, data: bytes) -> None:
    # Opened afresh, a redirected file would have two positions, and one write would cover another.
    descriptor = _standard_descriptor(path)
    with os.fdopen(os.dup(descriptor), "wb") if descriptor else path.open("ab") as stream:
        stream.write(data)


def _packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


@contextmanager
def _naming(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotJudgeError(f"cannot {verb} {path}: {cause}") from None
