"""`matrix` on the installed scikit-learn and on altered copies of it, without a network."""

import json
import os
import signal
import site
import subprocess
import sys
import time
import venv
from pathlib import Path

import psutil
import pytest
from support import CLI, run_cli

FEW = ["--suite", "core", "--id", "*/line-5/*"]
PATCH = """
import os, time
import numpy as np, sklearn
from sklearn.cluster import AgglomerativeClustering
sklearn.__version__ = "0.1"
real_fit = AgglomerativeClustering.fit
def fit(self, X):
    real_fit(self, X)
    {change}
    return self
AgglomerativeClustering.fit = fit
"""
SORTED_PAIRS = "self.children_ = np.sort(self.children_)"
ONE_ULP = "self.distances_ = np.nextafter(self.distances_, np.inf)"


def altered_python(folder, change):
    """A Python whose scikit-learn runs `change` after each fit."""
    venv.create(folder, symlinks=os.name != "nt")
    packages = next(folder.rglob("site-packages"))
    (packages / "alteration.py").write_text(PATCH.format(change=change), encoding="utf-8")
    lines = [*site.getsitepackages(), "import alteration"]
    (packages / "alteration.pth").write_text("\n".join(lines), encoding="utf-8")
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def matrix(folder, *args, **options):
    done = run_cli("matrix", *args, cwd=folder, **options)
    return done, json.loads((folder / "lodestar-report/results.json").read_bytes())


@pytest.fixture
def offline(tmp_path):
    return {**os.environ, "UV_OFFLINE": "1", "UV_CACHE_DIR": str(tmp_path / "uv")}


def test_offline_with_an_empty_cache_reports_on_the_installed_version(tmp_path, offline):
    done, results = matrix(tmp_path, *FEW, "--cache", "cache", env=offline)
    reference, *pinned, installed = results["runs"]
    assert done.returncode == 0
    assert len(pinned) == 14
    assert all(not run["cases"] and "Remedy: " in run["stopped"] for run in pinned)
    assert installed["target"] == "installed"
    assert len(installed["cases"]) == len(reference["cases"]) > 0
    assert "14 not run" in done.stdout
    assert not list((tmp_path / "cache").glob("*/build.json"))
    assert sys.prefix not in json.dumps([reference, installed])
    assert "14 not run" in (tmp_path / "lodestar-report/index.html").read_text(encoding="utf-8")


def test_nothing_is_judged_when_no_scikit_learn_runs(tmp_path, offline):
    asked = ["--sklearn", "1.2,latest", "--python", "no-such-python", "--cache", "cache"]
    done, results = matrix(tmp_path, *FEW, *asked, env=offline)
    assert done.returncode == 2
    assert [bool(run["stopped"]) for run in results["runs"]] == [False, True, True, True]


def test_an_unknown_version_is_refused_with_the_choices(tmp_path):
    done = run_cli("matrix", "--sklearn", "1.2,7.7", cwd=tmp_path)
    assert done.returncode == 2
    assert "'7.7'" in done.stderr and "1.10, latest, installed" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("plain_arithmetic")
def test_a_recorded_difference_passes_and_shows_as_a_change(tmp_path):
    """Sorting each pair is what 0.22 did. Labels follow from it, but not with one cluster."""
    old = altered_python(tmp_path / "old", SORTED_PAIRS)
    cases = ["--suite", "core", "--id", "*/line-5/k1"]
    done, results = matrix(tmp_path, *cases, "--sklearn", "installed", "--python", old)
    assert done.returncode == 0
    known = {case["id"]: case["known"] for case in results["runs"][2]["cases"] if "known" in case}
    assert known == {"single/line-5/k1": "recorded"}
    (change,) = results["changes"]
    assert (change["before"]["sklearn"], change["group"], change["cause"]) == ("0.1", "single", [])
    assert change["effects"] == {"order of rows, pairs or labels": 1}
    before, after = (change["witness"][side]["children"] for side in ("before", "after"))
    assert before == [sorted(pair) for pair in after] != after
    assert "cause: not determined" in done.stdout


@pytest.mark.usefixtures("plain_arithmetic")
def test_an_unrecorded_difference_fails_however_mild(tmp_path):
    python = altered_python(tmp_path / "p", "self.labels_ = self.labels_.max() - self.labels_")
    done, results = matrix(tmp_path, *FEW, "--python", python)
    assert done.returncode == 1
    assert {case["grade"] for case in results["runs"][1]["cases"]} == {"exact", "equivalent"}
    assert "lodestar-ref matrix --id " in done.stdout


@pytest.mark.parametrize(
    ("change", "status", "known"),
    [(ONE_ULP, 0, "fused"), ("self.distances_ = self.distances_ * 2", 1, None)],
)
def test_a_fused_build_is_excused_only_for_legal_answers(tmp_path, change, status, known):
    python = altered_python(tmp_path / "p", change)
    done, results = matrix(tmp_path, "--suite", "core", "--id", "*/line-5/k4", "--python", python)
    run = results["runs"][1]
    assert done.returncode == status
    assert "distance" in run["build"]["fused"]
    assert {case.get("known") for case in run["cases"]} == {known}


def test_a_crash_is_never_a_recorded_difference(tmp_path):
    python = altered_python(tmp_path / "p", "len(X) == 5 and os._exit(3)")
    done, _ = matrix(tmp_path, "--suite", "core", "--id", "single/line-5/k1", "--python", python)
    assert done.returncode == 1
    assert "exited with status 3" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_an_interrupt_leaves_no_process_and_no_report(tmp_path):
    hang = "len(X) == 5 and (open('hung', 'w').close() or time.sleep(600))"
    command = [*CLI, "matrix", *FEW, "--python", altered_python(tmp_path / "p", hang)]
    default_interrupt = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=default_interrupt
    ) as process:
        while not (tmp_path / "hung").exists():
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    folders = [p.info["cwd"] for p in psutil.process_iter(["cwd"]) if p.info["cwd"]]
    assert tmp_path.resolve() not in map(Path, folders)
    assert not (tmp_path / "lodestar-report").exists()


def test_a_users_own_conformance_module_is_not_taken_for_the_reference(tmp_path):
    (tmp_path / "conformance.py").write_text("print('mine')", encoding="utf-8")
    # Like the installed command, and unlike -m, this does not search the current folder.
    command = [CLI[0], "-P", *CLI[1:], "matrix", *FEW, "--sklearn", "installed"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
