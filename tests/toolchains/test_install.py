"""The main job outside the checkout, installed as users install it. These need a package index."""

import gzip
import json
import os
import subprocess
import sys

import pytest
from support import ROOT, run_cli

from conformance.cases.store import SHIPPED
from conformance.matrix.pins import GOLDEN
from conformance.starters.languages import STARTERS

pytestmark = pytest.mark.toolchain


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job(source, tmp_path):
    uv, scripts = (
        [sys.executable, "-m", "uv"],
        tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin"),
    )
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*uv, "build", "--out-dir", tmp_path, ROOT)  # By way of the source archive.
        package = next(tmp_path.glob("*.whl"))
    run(*uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(*uv, "pip", "install", "--python", scripts.parent, package)
    command = scripts / "lodestar-ref"
    run(command, "matrix", "--sklearn", f"0.22,{GOLDEN.version}", "--suite", "core", cwd=tmp_path)
    results = json.loads((tmp_path / "lodestar-report/results.json").read_bytes())
    assert [len(run["cases"]) > 2000 for run in results["runs"]] == [True] * 3
    assert (tmp_path / "lodestar-report/index.html").is_file()
    run(command, "fixtures", "export", "--suite", "large", "--out", "large.zip", cwd=tmp_path)
    run(command, "fixtures", "export", "--suite", "smoke", "--test", "go", cwd=tmp_path)
    run(command, "docs", "docs/spec.md#the-cut", cwd=tmp_path)
    for language in STARTERS:
        run(command, "init", language, "--dir", language, cwd=tmp_path)


def test_generate_reproduces_the_shipped_fixtures(tmp_path):
    """Cases with a tolerance are let off their last bits, which depend on the processor."""
    done = run_cli("fixtures", "generate", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    for name in json.loads((SHIPPED / "manifest.json").read_bytes())["files"]:
        unpack = gzip.decompress if name.endswith(".gz") else bytes
        shipped, made = (
            unpack((folder / name).read_bytes()).splitlines() for folder in (SHIPPED, tmp_path)
        )
        assert len(shipped) == len(made)
        assert [
            a[:100]
            for a, b in zip(shipped, made, strict=True)
            if a != b and b'"tolerance"' not in a
        ] == []


def test_the_large_suite():
    done = run_cli("fixtures", "verify", "--suite", "large")
    assert done.returncode == 0, done.stdout
