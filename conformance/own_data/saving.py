"""Adding a case to a folder or file that `check --fixtures` reads, without losing any that is there."""

import hashlib
import tempfile
from pathlib import Path

from filelock import FileLock

from conformance.cases.store import (
    CASE_FILES,
    MANIFEST,
    SHIPPED,
    encode_cases,
    load_fixtures,
    read_manifest,
)
from conformance.errors import CannotJudgeError
from conformance.files import read_file, write_file
from conformance.protocol.case import Case


def save_case(case: Case, target: Path) -> str:
    """Say what was done. An id is a hash of its request, so saving twice adds nothing."""
    in_folder = target.is_dir() or not target.name.endswith(CASE_FILES)
    path = target / f"{case.id.replace('/', '-')}.json" if in_folder else target
    try:
        _check_place(path)
        with _lock(target):
            held = _cases_in(target)
            for other in held:
                if other.id == case.id:
                    if (other.request, other.expected) != (case.request, case.expected):
                        raise CannotJudgeError(
                            f"{target} holds a different case with the id {case.id}; remove it, "
                            "or save elsewhere"
                        )
                    return f"{target} already holds {case.id}"
            before = read_file(path).rstrip() if path.exists() else b""
            if before and path.suffix == ".json":
                raise CannotJudgeError(
                    f"{path} already holds a case, and has room for one; save to a .jsonl file or "
                    "a folder"
                )
            write_file(path, before + b"\n" * bool(before) + encode_cases([case]))
    except OSError as error:
        raise CannotJudgeError(f"cannot save to {target}: {error}") from None
    return f"{case.id} in {path}"


def _check_place(path: Path) -> None:
    folder = path.parent
    if folder.is_file():
        raise CannotJudgeError(
            f"--save takes a folder, a .jsonl file or a .json file, not {folder}"
        )
    listed = read_manifest(folder).files if (folder / MANIFEST).is_file() else {}
    if folder.resolve() == SHIPPED.resolve() or path.name in (MANIFEST, *listed):
        raise CannotJudgeError(f"{path} belongs to the golden fixtures; save to a file of your own")


def _lock(target: Path) -> FileLock:
    """Not beside the target, where it would be left behind, nor in a home that may be read-only.

    Each user has their own, since one cannot open another's in a shared temporary folder.
    """
    key = hashlib.sha256(bytes(Path.home()) + bytes(target.resolve())).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"lodestar-ref-{key}.lock"))


def _cases_in(target: Path) -> list[Case]:
    files = target.iterdir() if target.is_dir() else [target]
    if any(f.name.endswith(CASE_FILES) and f.is_file() and f.stat().st_size for f in files):
        return load_fixtures(target).cases
    return []
