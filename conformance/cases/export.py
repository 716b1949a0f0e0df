"""Publish a selection of fixtures as a folder or an archive, the same to the byte each time."""

import hashlib
import io
import tarfile
import zipfile
from importlib import metadata
from pathlib import Path

import jinja2
import msgspec

from conformance.cases.layout import flattened
from conformance.cases.model import Case, Manifest
from conformance.cases.schemas import schema_files
from conformance.cases.selection import Selection, select_cases
from conformance.cases.store import (
    MANIFEST,
    TARS,
    encode_cases,
    encode_manifest,
    file_entry,
    read_manifest,
)
from conformance.errors import CannotJudgeError
from conformance.files import write_file
from conformance.matrix.pins import minor_version

CHECKSUMS = "SHA256SUMS"


def export(selection: Selection, out: Path, *, flat: bool) -> int:
    """Returns the number of cases written."""
    cases, fixtures = select_cases(selection)
    if fixtures.manifest is None:
        raise CannotJudgeError(
            f"{selection.source} has no {MANIFEST}, so its provenance is unknown"
        )
    manifest = fixtures.manifest
    if selection.sklearn:
        cases, manifest = _as_one_version(cases, manifest, minor_version(selection.sklearn))
    if len(cases) < sum(entry.cases for entry in manifest.files.values()):
        manifest = msgspec.structs.replace(manifest, strength=None)
    files = _files(cases, manifest, flat)
    if out.suffix == ".zip":
        write_file(out, _zipped(files))
    elif out.name.endswith(TARS):
        write_file(out, _tarred(files))
    else:
        _write_folder(out, files)
    return len(cases)


def _as_one_version(
    cases: list[Case], manifest: Manifest, version: str
) -> tuple[list[Case], Manifest]:
    builds = {minor_version(b.sklearn): b for b in (*manifest.other_versions, manifest.golden)}
    return (
        [msgspec.structs.replace(case, other_versions=[]) for case in cases],
        msgspec.structs.replace(manifest, golden=builds[version], other_versions=[], strength=None),
    )


def _files(cases: list[Case], source: Manifest, flat: bool) -> dict[str, bytes]:
    contents = {
        suite: encode_cases(flattened(c) if flat else c for c in cases if c.suite == suite)
        for suite in dict.fromkeys(case.suite for case in cases)
    }
    entries = {
        f"{Path(suite).name}.jsonl": file_entry(suite, data) for suite, data in contents.items()
    }
    manifest = msgspec.structs.replace(source, layout="flat" if flat else "rows", files=entries)
    description = Path(__file__).with_name("export-readme.md.jinja").read_text(encoding="utf-8")
    template = jinja2.Template(description, trim_blocks=True, keep_trailing_newline=True)
    files = {name: contents[entry.suite] for name, entry in entries.items()} | schema_files(
        flat=flat
    )
    files["LICENSE"] = (
        metadata.distribution("lodestar-ref").read_text("licenses/LICENSE") or ""
    ).encode()
    files["README.md"] = template.render(manifest=manifest).encode()
    files[MANIFEST] = encode_manifest(manifest)
    sums = (f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(files.items()))
    return files | {CHECKSUMS: "".join(sums).encode()}


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # Dated 1980, whenever it is made.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _tarred(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(name)  # With no date and no owner.
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def _write_folder(out: Path, files: dict[str, bytes]) -> None:
    """Replace an earlier export, and nothing else."""
    earlier = (out / MANIFEST).is_file() and (out / CHECKSUMS).is_file()
    if not earlier and (clashes := [name for name in files if (out / name).exists()]):
        raise CannotJudgeError(
            f"{out / clashes[0]} exists and is not part of an export; choose another folder"
        )
    outdated = read_manifest(out).files.keys() - files.keys() if earlier else set()
    for name, content in files.items():
        write_file(out / name, content)
    for name in outdated:
        (out / Path(name).name).unlink(missing_ok=True)
