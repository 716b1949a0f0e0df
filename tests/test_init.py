"""What `init` writes and prints. tests/toolchains builds and runs it."""

import json
import os
import re
import sys

import pytest
from support import ROOT, run_cli

from conformance import starters
from conformance.commands.init import Language
from conformance.config import CONFIG_NAME, read_config
from conformance.errors import CannotJudgeError
from conformance.operations import OPERATIONS
from conformance.starters.languages import STARTERS

COMMIT = "0123456789abcdef0123456789abcdef01234567"
GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT}}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_the_command_offers_every_starter():
    assert set(Language) == set(STARTERS)


@pytest.mark.parametrize("language", STARTERS)
def test_each_operation_is_marked_and_the_workflow_runs_what_is_printed(language, tmp_path):
    done = run_cli("init", language, cwd=tmp_path)
    files, starter = contents(tmp_path), STARTERS[language]
    assert done.returncode == 0
    assert done.stdout.count("wrote ") == len(files)
    assert "".join(files.values()).count("FILL IN") == len(OPERATIONS)
    assert files[f"{starter.folder}/{starter.adapter}"].count("FILL IN") == len(OPERATIONS)
    for command in starter.build:
        assert f"{command}\n" in done.stdout
        assert f"{command}\n" in files[starters.WORKFLOW]
    assert "    lodestar-ref check\n" in done.stdout
    assert files[starters.WORKFLOW].endswith('check --markdown "$GITHUB_STEP_SUMMARY"\n')
    config = read_config(tmp_path / CONFIG_NAME)
    assert (" ".join(config.command), config.suites) == (starter.command, ["core"])


def test_named_suites_are_all_that_is_written_and_gated(tmp_path):
    assert run_cli("init", "go", "--suite", "k-means,nothing", cwd=tmp_path).returncode == 2
    assert contents(tmp_path) == {}
    run_cli("init", "go", "--suite", "k-means,dbscan", cwd=tmp_path)
    text = "".join(contents(tmp_path).values())
    assert set(re.findall(r"type (\w+)Request", text)) == {"KMeans", "Dbscan"}
    assert set(re.findall(r"(\w+) is not filled in", text)) == {"k_means", "dbscan"}
    assert read_config(tmp_path / CONFIG_NAME).suites == ["k-means", "dbscan"]


def test_an_unfilled_starter_keeps_the_gate_red(tmp_path):
    project = tmp_path / "new" / "my port"
    assert "    cd " in run_cli("init", "python", "--dir", project).stdout
    adapter = [sys.executable, project / "lodestar-adapter" / "adapter.py"]
    done = run_cli("check", "--json", "-", "--", *adapter)
    assert done.returncode == 1
    assert {case["grade"] for case in json.loads(done.stdout)["cases"]} == {"unsupported"}


@pytest.mark.parametrize(
    "taken",
    [
        "lodestar-adapter/adapter.rs",
        "lodestar-adapter/.gitignore",
        ".github/workflows/lodestar.yml",
        "lodestar-adapter",
        ".github",
        "lodestar.toml",
    ],
)
def test_a_file_in_the_way_leaves_everything_as_it_was(taken, tmp_path):
    (tmp_path / taken).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / taken).write_text("mine", "utf-8")
    done = run_cli("init", "rust", "--dir", tmp_path)
    assert done.returncode == 2
    assert str(tmp_path / taken) in done.stderr
    assert contents(tmp_path) == {taken: "mine"}


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_dangling_link_is_not_written_through(tmp_path):
    (tmp_path / "lodestar-adapter").mkdir()
    (tmp_path / "lodestar-adapter" / "adapter.py").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(CannotJudgeError, match="exists"):
        starters.write_starter(STARTERS["python"], tmp_path, None)
    assert contents(tmp_path) == {}


def test_a_named_source_is_written_into_the_workflow(tmp_path):
    assert run_cli("init", "r", "--source", "a'}}", cwd=tmp_path).returncode == 2
    run_cli("init", "javascript", "--source", "vendor/lodestar_ref.whl", cwd=tmp_path)
    assert "|| 'vendor/lodestar_ref.whl' }}" in contents(tmp_path)[starters.WORKFLOW]


def test_a_bad_language_or_folder_is_a_usage_error(tmp_path):
    assert run_cli("init", "cobol", cwd=tmp_path).returncode == 2
    assert run_cli("init", "r", "--dir", "x" * 300, cwd=tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (
            {"url": "https://me:secret@git.example:8443/a/b.git?token=secret", **GIT},
            f"git+https://git.example:8443/a/b.git@{COMMIT}",
        ),
        (
            {"url": "https://git.example/a", "subdirectory": "tools/ref", **GIT},
            f"git+https://git.example/a@{COMMIT}#subdirectory=tools/ref",
        ),
        ({"url": "https://git.example/a'}}", **GIT}, None),
        ({"url": "ssh://git@git.example/a", **GIT}, None),
        ({"url": "file:///home/me/secret", **GIT}, None),
        ({"url": "file:///home/me/secret", "dir_info": {"editable": True}}, None),
        (None, None),
    ],
)
def test_the_workflow_installs_from_a_recorded_server_or_a_variable(record, source, tmp_path):
    installed = tmp_path / "site" / "lodestar_ref-0.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: lodestar-ref\nVersion: 0\n", "utf-8")
    if record:
        (installed / "direct_url.json").write_text(json.dumps(record), "utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [installed.parent, ROOT]))}
    done = run_cli("init", "python", cwd=tmp_path, env=environment)
    workflow = (tmp_path / starters.WORKFLOW).read_text("utf-8")
    fallback = f" || '{source or ''}'"
    assert "SOURCE: ${{ vars.LODESTAR_REF_SOURCE" + fallback + " }}\n" in workflow
    assert ("set SOURCE" in done.stdout) == (source is None)
    assert "secret" not in workflow
