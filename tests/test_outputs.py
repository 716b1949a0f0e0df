"""No command loses a file, and none exits with 1 unless the port is at fault."""

import gzip
import json
import os
import shutil
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec
import pytest
from support import CLI, REFERENCE, ROOT, golden_cases, run_cli

from conformance.cases.selection import Selection
from conformance.cases.store import encode_cases, load_fixtures
from conformance.errors import CannotJudgeError
from conformance.files import write_file, write_files
from conformance.fixtures.export import export
from conformance.fixtures.generate import write_suites
from conformance.fuzz.campaign import Finding, Findings, save_findings
from conformance.gate import Gate, run_gate
from conformance.outputs import protect_inputs
from conformance.protocol.verdicts import Grade
from conformance.reports.publish import SIGNATURES, publish
from conformance.reports.summary import reproduce_command
from conformance.results.baseline import read_baseline
from conformance.results.reading import read_results
from conformance.runner.adapter import FunctionAdapter

STORED = ROOT / "tests/data/format-1"
ONE = ["--id", "ward/line-5/k1"]
CHECK = [*CLI, "check", "--fixtures", STORED / "case.json"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and limits")


@pytest.fixture
def released(tmp_path):
    """The folders report, export and findings, as release 0.1.0 wrote them."""
    with zipfile.ZipFile(STORED / "outputs.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def some_cases(count):
    return list(golden_cases().values())[:count]


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_report_replaces_a_report_and_no_file_of_the_users(name, released):
    results, out = read_results([STORED / "check.json"]), released / "report"
    for _ in ("the released report", "today's"):
        publish(results, out)
    (out / name).write_text("# Compatibility report\nmine", "utf-8")
    before = contents(out)
    with pytest.raises(CannotJudgeError, match=name):
        publish(read_results([STORED / "matrix.json"]), out)
    assert contents(out) == before


def test_matrix_replaces_its_own_results_but_not_a_ports(released):
    command = ["matrix", *ONE, "--suite", "core", "--sklearn", "installed", "--out", "report"]
    assert run_cli(*command, cwd=released).returncode == 0
    shutil.copy(STORED / "check.json", released / "report/results.json")
    before = contents(released)
    done = run_cli(*command, cwd=released)
    assert (done.returncode, contents(released)) == (2, before)
    assert "results.json" in done.stderr and "done:" not in done.stderr


def test_reproducing_a_case_of_scikit_learns_leaves_the_report_alone():
    run = read_results([STORED / "matrix.json"]).current[-1].run
    assert reproduce_command(run, "a").endswith("--out lodestar-case")


@pytest.mark.parametrize("name", ["scores.jsonl", "README.md"])
def test_an_export_keeps_what_the_user_added_or_edited(name, released):
    out = released / "export"
    (out / name).write_bytes(encode_cases(some_cases(1)))
    before = contents(out)
    with pytest.raises(CannotJudgeError, match=name):
        export(Selection(suites=["scores"], smoke=True), out, flat=False)
    assert contents(out) == before


def test_an_export_replaces_a_released_one_but_never_its_own_source(released):
    out = released / "export"
    with pytest.raises(CannotJudgeError, match="would replace the input"):
        export(Selection(out), out, flat=True)
    export(Selection(suites=["scores"], smoke=True), out, flat=False)
    assert [path.name for path in out.glob("*.jsonl")] == ["scores.jsonl"]


def test_generating_refuses_an_export_or_a_folder_of_the_users_before_any_work(released):
    (released / "core.jsonl").write_bytes(encode_cases(some_cases(1)))
    for folder in (released, released / "export"):
        with pytest.raises(CannotJudgeError, match="nothing was written"):
            write_suites(folder, ["core"], None, [], print)


def test_a_finding_replaces_only_itself(released):
    (path,) = (released / "findings").iterdir()
    (case,) = load_fixtures(path).cases
    finding = Finding(case.request, case.expected, None, None, Grade.WRONG, "", "", 1)
    usual = {"level": Grade.EXACT, "labels_checked": True, "cases": 1, "grades": {}, "stopped": ""}
    findings = Findings(seed=5, failures=[finding], **usual)
    save_findings(findings, path.parent)
    assert b"seed 5" in path.read_bytes()
    annotated = encode_cases([msgspec.structs.replace(case, note="Our bug 12.")])
    path.write_bytes(annotated)
    save_findings(findings, path.parent)
    assert path.read_bytes() == annotated
    path.write_bytes(b"mine")
    with pytest.raises(CannotJudgeError, match="nothing was written"):
        save_findings(findings, path.parent)


@pytest.mark.parametrize(
    "words",
    [
        "check --fixtures cases --json cases/deep/x.jsonl -- python",
        "check --junit adapter.py -- python adapter.py",
        "fuzz --json adapter.py -- python adapter.py",
        "fit data.csv --n-clusters 1 --save cases --json cases/deep/x.jsonl",
    ],
)
def test_an_input_is_never_an_output(words, tmp_path):
    inputs = {
        "cases/deep/x.jsonl": encode_cases(some_cases(2)),
        "adapter.py": "",
        "data.csv": "1\n2",
    }
    write_files({tmp_path / name: content for name, content in inputs.items()})
    before = contents(tmp_path)
    done = run_cli(*words.split(), cwd=tmp_path)
    assert (done.returncode, contents(tmp_path)) == (2, before)
    assert "would replace the input" in done.stderr


def test_an_input_is_known_under_another_name(tmp_path):
    (tmp_path / "a").touch()
    os.link(tmp_path / "a", tmp_path / "b")
    with pytest.raises(CannotJudgeError, match="would replace the input"):
        protect_inputs([tmp_path / "a"], [tmp_path / "b"])


def test_every_case_under_a_folder_is_read(released):
    shutil.rmtree(released / "findings")
    cases = [c for c in some_cases(9) if c.id != ONE[1]][:4]
    names = ["a.jsonl", "B.JSONL", "deep/er/c.Json", "export/d.JSONL.GZ"]
    write_files({released / n: encode_cases([c]) for n, c in zip(names, cases, strict=True)})
    assert {case.id for case in load_fixtures(released).cases} == {ONE[1], *(c.id for c in cases)}


def test_a_shard_keeps_what_another_wrote_while_it_ran(tmp_path):
    def update(shard, port):
        selection = Selection(ids=["ward/line-5/k[15]"], shard=(shard, 2))
        gate = Gate(selection, baseline=tmp_path / "b.json", update_baseline=True)
        run_gate(gate, FunctionAdapter(port), "port")

    update(1, lambda _: update(2, lambda _: {"error": "no"}) or {"error": "no"})
    assert len(read_baseline(tmp_path / "b.json")) == 2


@linux_only
def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (tmp_path / "private").touch(0o640)
    write_file(tmp_path / "private", "new")
    assert stat.S_IMODE((tmp_path / "private").stat().st_mode) == 0o640


@linux_only
@pytest.mark.parametrize("mode", ["ab", "r+b"])
def test_a_log_on_standard_output_is_added_to(mode, tmp_path):
    (tmp_path / "log").write_bytes(b"earlier\n")
    with (tmp_path / "log").open(mode, buffering=0) as log:
        log.seek(0, os.SEEK_END)
        subprocess.run([*CHECK, "--markdown", "/dev/stdout", "--", *REFERENCE], stdout=log)
        log.write(b"later\n")
    text = (tmp_path / "log").read_text("utf-8")
    assert text.startswith("earlier\n") and text.endswith("later\n") and text.count("PASS") == 2


@linux_only
@pytest.mark.parametrize(("output", "status"), [("unread", 0), ("full", 2)])
def test_trouble_with_standard_output_loses_no_file(output, status, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as unread, Path("/dev/full").open("wb") as full:
        command = [*CHECK, "--json", tmp_path / "r.json", "--", *REFERENCE]
        stdout = unread if output == "unread" else full
        done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE)
    assert done.returncode == status and b"Traceback" not in done.stderr
    assert json.loads((tmp_path / "r.json").read_bytes())["cases"]


def limited(name, most):
    import resource

    return lambda: resource.setrlimit(getattr(resource, name), (most, most))


@linux_only
def test_a_disk_that_fills_leaves_the_earlier_report_whole(released):
    before = contents(released)
    command = ["report", STORED / "check.json", "--out", released / "report"]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = run_cli(*command, preexec_fn=limited("RLIMIT_FSIZE", 10_000), env=environment)
    assert (done.returncode, contents(released)) == (2, before)
    assert "cannot write" in done.stderr


@linux_only
def test_a_small_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    (tmp_path / "r.json.gz").write_bytes(gzip.compress(bytes(2**24)) * 192)
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    cap = limited("RLIMIT_AS", 2**30)
    done = run_cli("diff", "r.json.gz", "r.json.gz", cwd=tmp_path, preexec_fn=cap, env=environment)
    assert done.returncode == 2 and "limit of 1 GiB" in done.stderr


@pytest.mark.parametrize(
    ("error", "message"),
    [
        ("MemoryError()", "lodestar-ref: out of memory."),
        ("EOFError()", "lodestar-ref: the input ended early"),
        ("BrokenPipeError(32, 'Broken pipe')", "Broken pipe"),
        ("KeyError('x')", "no verdict on your port"),
    ],
)
def test_no_exception_exits_as_a_failing_port_does(error, message):
    script = (
        "from conformance.commands import app, main\n"
        f"@app.command()\ndef fail(): raise {error}\nmain()"
    )
    done = subprocess.run([sys.executable, "-c", script, "fail"], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.strip().endswith(message)


def test_the_scikit_learn_adapter_reads_utf_8_in_any_locale():
    request = some_cases(1)[0].request | {"id": "é→"}
    done = subprocess.run(
        [sys.executable, ROOT / "conformance/standalone/scikit.py"],
        input=json.dumps(request, ensure_ascii=False).encode() + b"\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert json.loads(done.stdout)["id"] == "é→"
