"""The shipped fixtures, exports of them, and users' own."""

import hashlib
import json
import shutil
import zipfile

import jsonschema
import msgspec
import pytest
from support import REFERENCE, ROOT, golden_cases, misbehaving, run_check, run_cli

from conformance.cases.drafts import drafts_of
from conformance.cases.store import SHIPPED, load_fixtures
from conformance.errors import CannotJudgeError
from conformance.fixtures import generate
from conformance.fixtures.schemas import schema_files
from conformance.matrix.environments import existing_environment
from conformance.mistakes.catalogue import CATALOGUE
from conformance.mistakes.replay import FaultyReference
from conformance.standalone import probe

PLAIN = ["--", *misbehaving("plain")]
BY_NAME = {mistake.name: mistake for mistake in CATALOGUE}


def strict_json(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"bare {word}"))


def validator(folder, name):
    schema = json.loads((folder / f"schemas/{name}.schema.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_core_is_large_tie_heavy_and_small_on_disk():
    cases = golden_cases().values()
    assert len(cases) >= 2000
    assert (SHIPPED / "core.jsonl").stat().st_size < 5_000_000
    assert sum(case.size <= 60 for case in cases) > 0.9 * len(cases)
    assert max(case.size for case in cases) >= 300
    assert sum((case.tie_density or 0) > 0.5 for case in cases) > len(cases) / 2


def test_verify_proves_the_shipped_fixtures():
    done = run_cli("fixtures", "verify", "--smoke")
    assert done.returncode == 0, done.stdout
    assert len(done.stdout.splitlines()) == 4


def test_verify_finds_a_false_answer(tmp_path):
    case = msgspec.to_builtins(golden_cases()["ward/line-5/k1"])
    case["expected"]["distances"][2] = 7.5
    (tmp_path / "false.json").write_text(json.dumps(case, indent=2))
    done = run_cli("fixtures", "verify", "--fixtures", tmp_path)
    assert done.returncode == 1
    assert "FAIL     the reference agrees" in done.stdout
    assert "FAIL     every answer that has rivals is legal" in done.stdout


@pytest.mark.parametrize("recorded", [True, False])
def test_verify_takes_a_malformed_answer_only_where_one_is_recorded(
    plain_arithmetic, tmp_path, recorded
):
    """On overflow, scikit-learn's single linkage gives infinite heights."""
    case = msgspec.to_builtins(golden_cases()["ward/refuse/overflowing-gap"])
    case["request"]["linkage"] = "single"
    case["other_versions"] = [{"sklearn": ["1.9"], "expected": {"unsupported": "fails"}}] * recorded
    (tmp_path / "case.json").write_text(json.dumps(case))
    assert run_cli("fixtures", "verify", "--fixtures", tmp_path).returncode == (
        0 if recorded else 1
    )


def test_the_schemas_are_current_and_describe_the_files():
    assert {name: (SHIPPED / name).read_bytes() for name in schema_files()} == schema_files()
    validator(SHIPPED, "manifest").validate(json.loads((SHIPPED / "manifest.json").read_bytes()))
    cases, requests, replies = (validator(SHIPPED, name) for name in ("case", "request", "reply"))
    for path in SHIPPED.glob("*.jsonl"):
        for number, case in enumerate(map(strict_json, path.read_bytes().splitlines())):
            if number % (5 if "error" in case["expected"] else 100) == 0 and len(str(case)) < 3000:
                cases.validate(case)
                requests.validate(case["request"])
                replies.validate({"id": "x", **case["expected"]})
    assert replies.is_valid({"id": "x", "children": [[0, 1]], "distances": [1]})
    assert not replies.is_valid({"id": "x", "children": [[0, 1]]})


class TestGenerate:
    @pytest.fixture(scope="class")
    def installed(self):
        return existing_environment(REFERENCE[0])

    def test_refuses_a_build_with_other_arithmetic(self, installed):
        build = msgspec.structs.replace(installed.build, fused=["ward update"])
        with pytest.raises(CannotJudgeError, match="ward update"):
            generate.answered_cases("core", [], msgspec.structs.replace(installed, build=build), [])

    def test_takes_answers_from_scikit_learn_only_if_the_reference_agrees(
        self, plain_arithmetic, installed, monkeypatch
    ):
        drafts = drafts_of("core")[:8]
        made = generate.answered_cases("core", drafts, installed, [])
        assert [case.expected for case in made] == [
            golden_cases()[case.id].expected for case in made
        ]
        monkeypatch.setattr(
            generate, "reference_answer", FaultyReference([BY_NAME["labels-from-one"]]).answer
        )
        with pytest.raises(CannotJudgeError, match="disagree on ward/line-5"):
            generate.answered_cases("core", drafts, installed, [])

    @pytest.mark.parametrize(
        ("name", "step"),
        [
            ("ward-fused-multiply-add", "ward update"),
            ("average-fused-multiply-add", "average update"),
            ("average-second-product-fused", "average update"),
            ("distance-fused-multiply-add", "distance"),
        ],
    )
    def test_the_probe_sees_fused_arithmetic(self, monkeypatch, name, step):
        def heights(samples, linkage, on_graph):
            request = {
                "op": "agglomerative",
                "samples": samples,
                "linkage": linkage,
                "n_clusters": 1,
            }
            return FaultyReference([BY_NAME[name]] * (not on_graph)).answer(request)["distances"]

        monkeypatch.setattr(probe, "_heights", heights)
        assert probe.fused_steps() == [step]


class TestExport:
    @pytest.fixture
    def exported(self, tmp_path):
        assert (
            run_cli(
                "fixtures", "export", "--id", "*/line-5/*", "--out", tmp_path / "out"
            ).returncode
            == 0
        )
        return tmp_path / "out"

    def test_an_archive_is_reproducible_and_complete(self, tmp_path):
        for name in ("a.zip", "b.zip"):
            run_cli("fixtures", "export", "--suite", "smoke", "--out", tmp_path / name)
        assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
        archive = zipfile.ZipFile(tmp_path / "a.zip")
        sums = dict(line.split()[::-1] for line in archive.read("SHA256SUMS").decode().splitlines())
        assert sums == {
            n: hashlib.sha256(archive.read(n)).hexdigest()
            for n in archive.namelist()
            if n != "SHA256SUMS"
        }
        assert {
            "README.md",
            "manifest.json",
            "core.jsonl",
            "schemas/case.schema.json",
        } < sums.keys()
        assert archive.read("LICENSE") == (ROOT / "LICENSE").read_bytes()

    def test_a_tar_archive_is_reproducible_and_must_be_unpacked(self, tmp_path):
        archives = [tmp_path / "a.tar.gz", tmp_path / "b.tgz"]
        for path in archives:
            run_cli("fixtures", "export", "--suite", "smoke", "--out", path)
        assert archives[0].read_bytes() == archives[1].read_bytes()
        assert "unpack it" in run_check("--fixtures", archives[0], *PLAIN)[2]
        shutil.unpack_archive(archives[0], tmp_path / "unpacked")
        assert run_check("--fixtures", tmp_path / "unpacked", *PLAIN)[0] == 0

    def test_the_flat_layout_is_flat_and_reads_back(self, tmp_path):
        filters = ["--id", "*refuse*", "--id", "*/graph/chain/alphabet-9x2/*", "--id", "*/two-rows"]
        run_cli(
            "fixtures", "export", "--suite", "all", *filters, "--layout", "flat", "--out", tmp_path
        )
        stored = [
            strict_json(line)
            for path in tmp_path.glob("*.jsonl")
            for line in path.read_bytes().splitlines()
        ]
        schema = validator(tmp_path, "case")
        for case in {case["request"]["op"]: case for case in stored}.values():
            schema.validate(case)
        chain = next(case for case in stored if "/chain/" in case["request"]["id"])
        schema.validate(chain)
        assert (len(chain["request"]["samples"]), chain["request"]["feature_count"]) == (18, 2)
        assert len(chain["expected"]["children"]) == 16
        read_back = load_fixtures(tmp_path).cases
        assert len(read_back) == len(stored)
        assert read_back == [golden_cases(case.suite)[case.id] for case in read_back]

    def test_check_reads_an_export_as_windows_saves_it(self, exported):
        path = exported / "core.jsonl"
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        status, results, _ = run_check("--fixtures", exported, *PLAIN)
        assert (status, len(results["cases"])) == (0, path.read_bytes().count(b"\n"))

    @pytest.mark.parametrize(
        ("name", "old", "new", "message"),
        [
            ("core.jsonl", b"20]", b"21]", "core.jsonl is damaged"),
            ("manifest.json", b'"format": 1', b'"format": 2', "format version 2"),
            ("manifest.json", b'"core.jsonl"', b'"gone.jsonl"', "cannot read"),
            ("manifest.json", b"{", b"[", "manifest.json is damaged"),
        ],
    )
    def test_check_names_what_is_wrong_with_an_export(self, exported, name, old, new, message):
        (exported / name).write_bytes((exported / name).read_bytes().replace(old, new, 1))
        status, _, summary = run_check("--fixtures", exported, *PLAIN)
        assert (status, message in summary) == (2, True)

    def test_only_an_earlier_export_is_replaced(self, exported, tmp_path):
        assert (
            run_cli("fixtures", "export", "--suite", "scaling", "--out", exported).returncode == 0
        )
        assert [path.name for path in exported.glob("*.jsonl")] == ["scaling.jsonl"]
        (tmp_path / "README.md").write_text("mine")
        assert run_cli("fixtures", "export", "--out", tmp_path).returncode == 2
        assert (tmp_path / "README.md").read_text() == "mine"


class TestOwnCases:
    def test_plain_lines_of_request_and_expected_are_enough(self):
        path = ROOT / "tests/data/known-cases.jsonl"
        status, results, _ = run_check("--fixtures", path, "--", *REFERENCE)
        assert (status, len(results["cases"])) == (0, len(path.read_bytes().splitlines()))

    @pytest.mark.parametrize(
        ("old", "new", "message"),
        [
            ('"expected"', '"exp', "line 1"),
            ('{"request"', '{"format": 9, "request"', "format version 9"),
            ('"agglomerative"', '"kmeans"', "unknown op"),
            ("[2, 5], [3, 6]", "[2, 5], [3, 5]", "node 5 again"),
            ('"linkage": "complete"', '"linkage": "median"', "median"),
            ("[[4], [5],", "[[4], [5, 1],", "length"),
            ("[[4], [5],", '[[4], ["NaN"],', "NaN"),
            ('"tie-single-line"', '"tie-chain-vs-greedy"', "2 cases with the id"),
        ],
    )
    def test_a_bad_line_is_named(self, tmp_path, old, new, message):
        shutil.copy(ROOT / "tests/data/known-cases.jsonl", tmp_path / "mine.jsonl")
        (tmp_path / "mine.jsonl").write_text(
            (tmp_path / "mine.jsonl").read_text().replace(old, new, 1)
        )
        status, _, summary = run_check("--fixtures", tmp_path, *PLAIN)
        assert (status, message in summary) == (2, True), summary
