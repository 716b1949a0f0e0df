"""Adding a case to a folder or file that `check --fixtures` reads, without losing any that is there."""

from pathlib import Path

from conformance.cases.store import (
    CASE_FILES,
    MANIFEST,
    ONE_CASE_FILES,
    SHIPPED,
    encode_cases,
    fixture_files,
    load_fixtures,
    read_manifest,
)
from conformance.errors import CannotJudgeError
from conformance.files import locked, read_file, write_file
from conformance.protocol.case import Case


def save_case(case: Case, target: Path) -> str:
    """Say what was done. An id is a hash of its request, so saving twice adds nothing."""
    in_folder = target.is_dir() or not target.name.lower().endswith(CASE_FILES)
    path = target / f"{case.id.replace('/', '-')}.json" if in_folder else target
    try:
        _check_place(path)
        with locked(target):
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
            if before and path.name.lower().endswith(ONE_CASE_FILES):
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
    if folder.resolve().is_relative_to(SHIPPED.resolve()) or path.name in (MANIFEST, *listed):
        raise CannotJudgeError(f"{path} belongs to the golden fixtures; save to a file of your own")


def _cases_in(target: Path) -> list[Case]:
    if any(path.is_file() and path.stat().st_size for path in fixture_files(target)):
        return load_fixtures(target).cases
    return []
