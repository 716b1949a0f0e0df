"""Files that released versions wrote. Each folder is frozen: add one for each new format version."""

import zipfile

import msgspec
import pytest
from support import REFERENCE, ROOT, mistaken, run_check, run_cli

from conformance.formats import FORMAT
from conformance.results.reading import read_results

pytestmark = pytest.mark.parametrize(
    "stored", [ROOT / f"tests/data/format-{v}" for v in range(1, FORMAT + 1)], ids=lambda p: p.name
)


def test_an_export_and_its_baseline_still_gate(stored, tmp_path):
    with zipfile.ZipFile(stored / "fixtures.zip") as archive:
        archive.extractall(tmp_path)
    port = ["--", *mistaken("single-pairs-sorted")]
    assert run_check("--fixtures", tmp_path, "--", *REFERENCE)[0] == 0
    assert run_check("--fixtures", tmp_path, *port)[0] == 1
    assert run_check("--fixtures", tmp_path, "--baseline", stored / "baseline.json", *port)[0] == 0


def test_a_saved_case_still_gates(stored):
    assert run_check("--fixtures", stored / "case.json", "--", *REFERENCE)[0] == 0


def without_later_fields(now, then):
    if isinstance(then, dict):
        return {key: without_later_fields(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [without_later_fields(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_results_open_whole(stored, tmp_path):
    check, matrix = stored / "check.json", stored / "matrix.json"
    assert run_cli("report", check, matrix, "--out", tmp_path).returncode == 0
    results, written = read_results([check, matrix]), msgspec.json.decode(matrix.read_bytes())
    read = msgspec.json.encode([[entry.run for entry in results.current], results.changes])
    runs = [msgspec.json.decode(check.read_bytes()), *written["runs"]]
    then = [runs, written["changes"]]
    assert without_later_fields(msgspec.json.decode(read), then) == then
