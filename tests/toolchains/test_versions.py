"""`matrix` on real scikit-learn versions. These need a package index and Pythons from 3.8 on."""

import json
import os
import subprocess
import time

import pytest
from support import CLI, run_cli

from conformance.matrix.pins import GOLDEN, PINS
from conformance.protocol.versions import minor_version, version_order

pytestmark = pytest.mark.toolchain

FEW = ["--suite", "core", "--id", "*/line-5/*"]


def results_in(folder):
    return json.loads((folder / "results.json").read_bytes())


@pytest.fixture(scope="module")
def matrix(tmp_path_factory):
    out = tmp_path_factory.mktemp("matrix")
    done = run_cli("matrix", "--out", out)
    assert done.returncode == 0, done.stdout
    return results_in(out)


def test_every_version_runs(matrix):
    builds = [run["build"] for run in matrix["runs"] if run["kind"] == "sklearn" and run["cases"]]
    assert [(b["sklearn"], b["scipy"], b["numpy"]) for b in builds] == [pin[:3] for pin in PINS]
    assert all(change["cause"] for change in matrix["changes"])


@pytest.mark.parametrize(
    ("version", "cause", "suite", "group", "metric", "effect"),
    [
        ("0.23", "scikit-learn", "core", "single", "euclidean", "order of rows"),
        ("0.23", "scikit-learn", "graph", "single", "euclidean", "ties"),
        ("1.3", "scipy", "graph", "single", "euclidean", "ties"),
        ("0.24", "scikit-learn", "scores", "adjusted_rand_score", "", "another answer"),
        ("1.0", "scikit-learn", "scores", "adjusted_rand_score", "", "another answer"),
        ("1.0", "scikit-learn", "graph", "average", "precomputed", "was refused"),
        ("1.7", "scikit-learn", "scores", "adjusted_mutual_info_score", "", "another answer"),
        ("1.0", "scipy", "core", "ward", "euclidean", "last bits"),
        ("1.0", "scipy", "metrics", "average", "cosine", "last bits"),
        ("1.7", "scipy", "metrics", "complete", "jaccard", "another answer"),
        ("0.23", "scikit-learn", "metrics", "single", "jaccard", "another answer"),
        ("1.0", "numpy", "graph", "average", "cosine", "last bits"),
        ("1.0", "numpy", "graph", "average", "euclidean", "last bits"),
        ("1.9", "scikit-learn", "metrics", "ward", "l2", "was refused"),
    ],
)
def test_a_known_change_is_rediscovered(matrix, version, cause, suite, group, metric, effect):
    assert any(
        (minor_version(c["after"]["sklearn"]), c["cause"], c["suite"], c["group"], c["metric"])
        == (version, [cause], suite, group, metric)
        and effect in " ".join(c["effects"])
        and c["witness"]["before"] != c["witness"]["after"]
        for c in matrix["changes"]
    )


def test_the_latest_release_is_found_whatever_python_runs_us(tmp_path):
    done = run_cli("matrix", "--sklearn", "latest", *FEW, "--out", tmp_path)
    assert done.returncode == 0, done.stdout
    found = results_in(tmp_path)["runs"][1]["build"]["sklearn"]
    assert version_order(found) >= version_order(GOLDEN.sklearn)


def test_a_cross_that_cannot_be_built_leaves_the_cause_open(tmp_path):
    """No Python runs both."""
    assert run_cli("matrix", "--sklearn", "0.22,1.10", *FEW, "--out", tmp_path).returncode == 0
    assert [change["cause"] for change in results_in(tmp_path)["changes"]] == [[]]


def test_an_interrupted_build_and_two_runs_at_once_leave_a_sound_environment(tmp_path):
    cache = tmp_path / "cache"

    def start(out):
        command = [*CLI, "matrix", "--sklearn", "1.2", *FEW, "--cache", cache, "--out", out]
        return subprocess.Popen(command, cwd=tmp_path)

    interrupted = start("interrupted")
    while not list(cache.glob("*/pyvenv.cfg")):
        assert interrupted.poll() is None
        time.sleep(0.01)
    interrupted.terminate()
    assert interrupted.wait() != 0
    assert not list(cache.glob("*/build.json"))
    assert [run.wait() for run in [start("one"), start("other")]] == [0, 0]


def test_a_pinned_version_is_not_displaced_by_pythonpath(tmp_path):
    (tmp_path / "sklearn.py").write_text("raise SystemExit('not the pinned one')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = run_cli("matrix", "--sklearn", "1.2", *FEW, "--out", tmp_path, env=environment)
    assert done.returncode == 0, done.stdout
