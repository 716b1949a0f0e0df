"""A family that is added as a folder, and nothing else, reaches every command."""

import json
import os
import shutil
import subprocess
import sys

from results_support import unpacked
from support import CLI, ROOT

GENERATE = """
import sys
from pathlib import Path
from conformance.fixtures.generate import write_suites
from conformance.matrix.environments import existing_environment

write_suites(Path("fixtures"), ["toy"], existing_environment(Path(sys.executable)), [], print)
"""
PORT = """
import json, sys
for request in map(json.loads, sys.stdin):
    true, pred = request["y_true"], request["y_pred"]
    value = max(t - p for t, p in zip(true, pred))
    reply = {"value": value} if len(true) == len(pred) else {"error": "lengths"}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
"""
ADAPTER = ["--", sys.executable, "port.py"]


def test_a_folder_alone_reaches_every_command(plain_arithmetic, tmp_path):
    def run(*words, status=0):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))}
        done = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    for folder in ("conformance", "fixtures"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "tests/data/toy", tmp_path / "conformance/operations/toy")
    (tmp_path / "port.py").write_text(PORT)
    assert "toy: 13 cases" in run(sys.executable, "-c", GENERATE)
    assert "explain shows no steps" in run(*CLI, "fixtures", "list").partition("Largest error")[2]

    checked = run(*CLI, "check", "--suite", "toy", "--json", "port.json", *ADAPTER, status=1)
    assert "signed-residual" in checked
    cases = json.loads((tmp_path / "port.json").read_bytes())["cases"]
    failing = next(case["id"] for case in cases if case["grade"] == "wrong")
    assert "value is " in run(*CLI, "explain", failing, *ADAPTER, status=1)

    fuzzed = run(*CLI, "fuzz", "--suite", "toy", "--cases", "50", "--json", "-", *ADAPTER, status=1)
    [failure] = json.loads(fuzzed)["failures"]
    assert (failure["request"]["y_true"], failure["request"]["y_pred"]) == ([0], [1])

    run(*CLI, "init", "rust", "--suite", "toy", "--dir", "port")
    assert "MaxErrorRequest" in (tmp_path / "port/lodestar-adapter/protocol.rs").read_text()
    run(*CLI, "fixtures", "export", "--suite", "toy", "--layout", "flat", "--out", "export")
    assert "max_error" in (tmp_path / "export/schemas/request.schema.json").read_text()
    assert "13 of 13" in run(
        *CLI, "check", "--fixtures", "export", "--", *CLI, "adapter", "sklearn"
    )

    run(*CLI, "matrix", "--suite", "toy", "--sklearn", "installed", "--out", "matrix")
    run(*CLI, "report", "matrix/results.json", "port.json", "--out", "report")
    assert "toy" in (tmp_path / "report/report.csv").read_text()
    assert failing in (tmp_path / "report/differences.csv").read_text()
    page = (tmp_path / "report/index.html").read_text(encoding="utf-8")
    assert '<th scope="col">Largest error</th>' in page and "&amp;family=toy" in page
    assert any('"family":"toy"' in str(item) for item in unpacked(page, "details"))
