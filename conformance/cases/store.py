"""Reading cases from the shipped fixtures, an export, or a user's own files."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from conformance.cases.layout import in_rows
from conformance.errors import CannotJudgeError
from conformance.files import files_under, read_json_bytes
from conformance.formats import decode
from conformance.operations import checked_case
from conformance.protocol.case import Case, FileEntry, Manifest, Strength

MANIFEST = "manifest.json"
TARS = (".tar", ".tar.gz", ".tgz")
ONE_CASE_FILES = (".json", ".json.gz")
CASE_FILES = (".jsonl", ".jsonl.gz", *ONE_CASE_FILES)
_NOT_CASES = re.compile(rb'\{\s*("\$schema"|"format":\s*\d+,\s*"(name|runs|known_failures|seed)")')
"""How our schemas, results, baselines and fuzzing summaries start. They may lie among cases."""

_PACKAGE = Path(__file__).parents[1]
SHIPPED = _PACKAGE / "golden" if (_PACKAGE / "golden").is_dir() else _PACKAGE.parent / "fixtures"
"""Inside the package when installed from a wheel, and beside it in a checkout."""


@dataclass(frozen=True)
class Fixtures:
    cases: list[Case]
    hashes: dict[str, str]
    """By suite, a hash of all its cases."""
    manifest: Manifest | None


class _Outline(msgspec.Struct):
    expected: msgspec.Raw = msgspec.Raw()


def load_fixtures(source: Path | None = None, suites: Collection[str] | None = None) -> Fixtures:
    """The cases of `suites` (by default all) in a folder or one file (by default the shipped ones)."""
    source = source or SHIPPED
    manifest = read_manifest(source) if (source / MANIFEST).is_file() else None
    if source == SHIPPED and manifest:
        # These are proven by `fixtures verify`, so their hashes are check enough.
        decoder = msgspec.json.Decoder(Case)
        listed = _listed_files(source, manifest, suites)
        cases = [case for _, content in listed for case in decoder.decode_lines(content)]
    else:
        cases = [
            case for case in _checked_cases(source, suites) if not suites or case.suite in suites
        ]
        _refuse_repeated_ids(cases, source)
    return Fixtures(cases, _suite_hashes(cases, manifest), manifest)


def fixture_files(source: Path | None) -> list[Path]:
    """The files that `load_fixtures` reads, manifests included."""
    source = source or SHIPPED
    files = files_under(source, CASE_FILES)
    return [path for path in files if path == source or not _holds_no_case(path)]


def read_manifest(folder: Path) -> Manifest:
    return decode(read_json_bytes(folder / MANIFEST), Manifest, str(folder / MANIFEST))


def encode_cases(cases: Iterable[Case]) -> bytes:
    return msgspec.json.Encoder().encode_lines(cases)


def encode_manifest(manifest: Manifest) -> bytes:
    return msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"


def file_entry(suite: str, content: bytes, strength: Strength | None = None) -> FileEntry:
    return FileEntry(suite, content.count(b"\n"), hashlib.sha256(content).hexdigest(), strength)


def _listed_files(
    folder: Path, manifest: Manifest, suites: Collection[str] | None
) -> Iterator[tuple[Path, bytes]]:
    for name, entry in manifest.files.items():
        if not suites or entry.suite in suites:
            # Git on Windows may have changed the line ends of a vendored copy.
            content = read_json_bytes(folder / name).replace(b"\r\n", b"\n")
            if file_entry(entry.suite, content, entry.strength) != entry:
                raise CannotJudgeError(
                    f"{folder / name} is damaged: it does not match its hash in {MANIFEST}; "
                    "restore it, or move it away and export again"
                )
            yield folder / name, content


def _checked_cases(source: Path, suites: Collection[str] | None) -> Iterator[Case]:
    if source.name.lower().endswith((".zip", *TARS)):
        raise CannotJudgeError(f"{source} is an archive; unpack it, and name the folder")
    if not (paths := fixture_files(source)):
        raise CannotJudgeError(f"{source} holds no .jsonl or .json file of cases")
    exported = set()
    for folder in (path.parent for path in paths if path.name == MANIFEST and path != source):
        manifest = read_manifest(folder)
        exported |= {folder / name for name in (MANIFEST, *manifest.files)}
        for path, content in _listed_files(folder, manifest, suites):
            yield from _parse(path, content, flat=manifest.layout == "flat")
    for path in paths:
        if path not in exported:
            yield from _parse(path, read_json_bytes(path), flat=False)


def _holds_no_case(path: Path) -> bool:
    if not path.name.lower().endswith(ONE_CASE_FILES):
        return False
    content = read_json_bytes(path)
    return bool(_NOT_CASES.match(content)) and not decode(content, _Outline, str(path)).expected


def _parse(path: Path, content: bytes, *, flat: bool) -> Iterator[Case]:
    """A .json file is one case; any other holds a case a line."""
    lines = [content] if path.name.lower().endswith(ONE_CASE_FILES) else content.splitlines()
    for number, line in enumerate(lines, 1):
        if line.strip():
            where = f"{path}, line {number},"
            case = decode(line, Case, where)
            try:
                case = checked_case(in_rows(case) if flat else case)
            except (ValueError, KeyError, TypeError) as error:
                raise CannotJudgeError(f"{where} is not a usable case: {error}") from None
            yield case


def _refuse_repeated_ids(cases: list[Case], source: Path) -> None:
    for case_id, count in Counter(case.id for case in cases).most_common(1):
        if count > 1:
            raise CannotJudgeError(f"{source} holds {count} cases with the id {case_id!r}")


def _suite_hashes(cases: list[Case], manifest: Manifest | None) -> dict[str, str]:
    counts = Counter(case.suite for case in cases)
    listed = {e.suite: e for e in manifest.files.values()} if manifest else {}
    return {
        suite: listed[suite].sha256
        if suite in listed and listed[suite].cases == count
        else file_entry(suite, encode_cases(c for c in cases if c.suite == suite)).sha256
        for suite, count in counts.items()
    }
