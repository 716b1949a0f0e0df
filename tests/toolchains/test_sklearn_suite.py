"""scikit-learn's own tests pass on our functions and estimators, but for the listed exclusions."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.toolchain

SCORES = "metrics/tests/test_regression.py"


def run(*arguments, path=()):
    """In a process of its own, since the swap lasts."""
    folders = [Path(__file__).parent, *path, *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders)), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-m", "sklearn_suite", "-q", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def run_with(plugin, folder, *arguments):
    (folder / "meddling.py").write_text(plugin)
    return run("-p", "meddling", *arguments, path=[folder])


def test_every_name_is_reached_and_only_the_exclusions_fail():
    done = run("--whole")
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr


def test_a_broken_function_turns_the_run_red(tmp_path):
    broken = "import lodestar_ref as ours\nours.r2_score = ours.explained_variance_score"
    done = run_with(broken, tmp_path, f"{SCORES}::test_regression_metrics")
    assert done.returncode == 1
    assert "not almost equal" in done.stdout


def test_a_broken_estimator_turns_the_run_red(tmp_path):
    broken = (
        "from lodestar_ref import PCA\nPCA.inverse_transform = lambda self, X: X @ self.components_"
    )
    done = run_with(broken, tmp_path, "decomposition/tests/test_pca.py::test_pca_inverse")
    assert done.returncode == 1
    assert "Not equal to tolerance" in done.stdout


def test_stale_exclusions_and_names_not_reached_turn_the_run_red(tmp_path):
    stale = (
        "from sklearn_suite.plugin import CAUSES\n"
        "CAUSES.append({'why': '', 'errors': ['never said'], 'tests': {'test_regression_metrics': ''}})"
    )
    done = run_with(stale, tmp_path, SCORES, "--whole")
    assert done.returncode == 1
    assert "it passes, yet is excluded as test_regression_metrics" in done.stdout
    assert "no test needs the exclusion 'never said'" in done.stdout
    assert "no passing test calls KMeans" in done.stdout
    assert "no passing test calls r2_score" not in done.stdout
