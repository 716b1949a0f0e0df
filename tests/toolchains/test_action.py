"""The composite action and the generated workflows: linted, and their scripts really run."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from support import REFERENCE, ROOT, mistaken, run_cli

from conformance.operations import FAMILIES, SUITES
from conformance.starters import WORKFLOW, write_starter
from conformance.starters.languages import STARTERS

pytestmark = pytest.mark.toolchain

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
FEW_CASES = "--id 'ward/line-*'"


def lint(repository, workflow=None):
    for tool in ("actionlint", "shellcheck"):  # Without shellcheck, actionlint skips the scripts.
        assert shutil.which(tool), f"{tool} is not on the path"
    if workflow:
        (repository / WORKFLOW).parent.mkdir(parents=True, exist_ok=True)
        (repository / WORKFLOW).write_text(yaml.safe_dump(workflow), "utf-8")
    (repository / ".git").mkdir(exist_ok=True)
    done = subprocess.run(["actionlint"], cwd=repository, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


def run_step(step, values, folder, **environment):
    """As GitHub runs a bash step, with `values` for its expressions."""

    def filled(text):
        return re.sub(r"\$\{\{ (.+?) \}\}", lambda match: values[match[1]], text)

    assert "${{" not in step["run"], "an expression in a script would be run as code"
    environment |= {name: filled(text) for name, text in step.get("env", {}).items()}
    return subprocess.run(
        [shutil.which("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
        cwd=folder / filled(step.get("working-directory", ".")),
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The Python that the action's own install step makes."""
    temp = tmp_path_factory.mktemp("runner temp")
    done = run_step(
        STEPS["install"],
        {"steps.python.outputs.python-path": REFERENCE[0]},
        temp,
        RUNNER_TEMP=temp,
        RUNNER_OS="Windows" if os.name == "nt" else "Linux",
        GITHUB_ACTION_PATH=ROOT,
        GITHUB_OUTPUT=temp / "output",
    )
    assert done.returncode == 0, done.stderr
    return (temp / "output").read_text("utf-8").strip().removeprefix("python=")


@pytest.fixture
def action(installed, tmp_path):
    def run(**inputs):
        defaults = {name: about.get("default") for name, about in ACTION["inputs"].items()}
        values = {f"inputs.{name}": value for name, value in (defaults | inputs).items()}
        values["steps.install.outputs.python"] = installed
        values["steps.install.outputs.libraries"] = ""
        page = tmp_path / "page.md"
        page.write_text("earlier\n", "utf-8")
        done = run_step(
            STEPS["check"], values, tmp_path, RUNNER_TEMP=tmp_path, GITHUB_STEP_SUMMARY=page
        )
        earlier, summary = page.read_text("utf-8").split("\n", 1)
        assert earlier == "earlier"
        assert "Traceback" not in done.stdout + done.stderr
        return done, summary

    return run


@pytest.mark.parametrize("source", [None, "git+https://git.example/a.git@0123abc"])
@pytest.mark.parametrize("language", STARTERS)
def test_generated_workflows_pass_actionlint(language, source, tmp_path):
    write_starter(STARTERS[language], tmp_path, source)
    assert lint(tmp_path) == (0, "")


def test_a_generated_workflow_says_where_to_write_a_missing_source(tmp_path):
    write_starter(STARTERS["r"], tmp_path, None)
    steps = yaml.safe_load((tmp_path / WORKFLOW).read_text("utf-8"))["jobs"]["check"]["steps"]
    done = run_step(steps[1], {"vars.LODESTAR_REF_SOURCE || ''": ""}, tmp_path)
    assert done.returncode == 2
    assert done.stdout.startswith("::error::In this workflow, set SOURCE")


@pytest.mark.skipif(os.name == "nt", reason="container jobs run on Linux")
def test_a_python_that_cannot_find_its_library_is_shown_it_in_both_steps(tmp_path):
    python = tmp_path / "tool/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(
        f'#!/bin/sh\n[ "$LD_LIBRARY_PATH" = "/theirs:{tmp_path}/tool/lib" ] || exit 127\n'
        'if [ "$3" = venv ]; then mkdir -p "$6/bin" && cp "$0" "$6/bin"; fi\n'
        'if [ "$3" = pip ]; then mkdir -p "$8/bin" && cp "$0" "$8/bin/uv"; fi\n',
        "utf-8",
    )
    python.chmod(0o755)
    job = {"RUNNER_TEMP": tmp_path, "GITHUB_OUTPUT": tmp_path / "out", "LD_LIBRARY_PATH": "/theirs"}
    values = {"steps.python.outputs.python-path": str(python)}
    assert run_step(STEPS["install"], values, tmp_path, **job).returncode == 0
    outputs = (line.split("=", 1) for line in (tmp_path / "out").read_text("utf-8").splitlines())
    values = {f"steps.install.outputs.{name}": value for name, value in outputs}
    values |= {f"inputs.{name}": "." for name in ACTION["inputs"]}
    assert run_step(STEPS["check"], values, tmp_path, **job).returncode == 0


def test_the_action_passes_actionlint(tmp_path):
    def workflow(on, steps):
        return {"on": on, "jobs": {"check": {"runs-on": "ubuntu-latest", "steps": steps}}}

    shutil.copy(ROOT / "action.yml", tmp_path)
    assert lint(tmp_path, workflow("push", [{"uses": "./", "with": {"command": "x"}}])) == (0, "")
    assert lint(tmp_path, workflow("push", [{"uses": "./"}])) == (0, "")
    assert (
        '"suites"' in lint(tmp_path, workflow("push", [{"uses": "./", "with": {"suites": 1}}]))[1]
    )
    # actionlint reads only an action's metadata, so its steps are linted as a workflow's.
    called = {"workflow_call": {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}}
    assert lint(tmp_path, workflow(called, ACTION["runs"]["steps"])) == (0, "")


def test_a_conforming_port_passes_beside_a_package_of_our_name(action, tmp_path):
    (tmp_path / "port" / "conformance").mkdir(parents=True)
    (tmp_path / "port" / "conformance" / "__init__.py").write_text("raise SystemExit(9)", "utf-8")
    command = shlex.join([REFERENCE[0], "-P", *REFERENCE[1:]])
    inputs = {"working-directory": "port", "options": f"{FEW_CASES} --json run.json --name mine"}
    done, summary = action(command=command, **inputs)
    assert done.returncode == 0, done.stdout
    assert summary.startswith("## mine")
    assert (tmp_path / "port" / "run.json").exists()


def test_a_failing_port_still_gets_its_summary(action, tmp_path):
    write_starter(STARTERS["python"], tmp_path, None)
    done, summary = action(command="python3 lodestar-adapter/adapter.py", options=FEW_CASES)
    assert done.returncode == 1
    assert "agglomerative is not filled in" in summary


def test_only_the_inputs_that_are_given_override_the_file(action, tmp_path):
    claims = f'command = {json.dumps(REFERENCE)}\nsuites = ["dbscan"]\nlevel = "valid"\n'
    (tmp_path / "lodestar.toml").write_text(claims, "utf-8")
    for inputs, level in (({}, "valid"), ({"level": "close"}, "close")):
        assert action(options="--smoke --json run.json", **inputs)[0].returncode == 0
        run = json.loads((tmp_path / "run.json").read_bytes())
        assert (run["level"], {case["suite"] for case in run["cases"]}) == (level, {"dbscan"})


def test_the_gate_is_light_and_other_commands_say_what_they_lack(installed, tmp_path):
    files = (path for path in Path(installed).parents[1].rglob("*") if not path.is_symlink())
    assert sum(path.stat().st_size for path in files) < 150e6
    (tmp_path / "a.csv").write_text("a,b\n1,2\n3,4\n5,7\n", "utf-8")
    request = '{"id": "a", "op": "standard_scale", "samples": [[1], [2]]}\n'
    for words in ("matrix", "fit a.csv", "init rust", "fixtures export", "adapter sklearn"):
        command = [installed, "-I", "-m", "conformance", *words.split()]
        done = subprocess.run(command, cwd=tmp_path, input=request, capture_output=True, text=True)
        assert (done.returncode, "Traceback" in done.stderr) == (2, False), (words, done.stderr)
        assert "not installed" in done.stderr, words


def test_the_light_gate_passes_the_reference_on_every_suite(action, installed):
    command = shlex.join([installed, "-I", *REFERENCE[1:]])
    done, _ = action(command=command, suite="all", options="--smoke")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_the_light_gate_says_of_a_mistake_what_a_full_installation_does(family, action, tmp_path):
    mistake = next(one for one in family.mistakes if not SUITES[one.suite].large)
    options = ["--suite", mistake.suite, "--smoke", "--junit", "junit.xml", "--json"]
    adapter = mistaken(mistake.name)
    done, summary = action(
        command=shlex.join(adapter), options=shlex.join([*options, "light.json"])
    )
    assert done.returncode == 1, done.stdout
    assert "FAIL" in summary and "<failure" in (tmp_path / "junit.xml").read_text("utf-8")
    run_cli("check", *options, "full.json", "--", *adapter, cwd=tmp_path)
    light, full = (json.loads((tmp_path / f"{n}.json").read_bytes()) for n in ("light", "full"))
    for part in ("cases", "diagnoses", "stages"):
        assert light.get(part) == full.get(part)


def test_a_generated_workflow_installs_a_gate_that_runs(tmp_path):
    write_starter(STARTERS["python"], tmp_path, None)
    steps = yaml.safe_load((tmp_path / WORKFLOW).read_text("utf-8"))["jobs"]["check"]["steps"]
    job = {"RUNNER_TEMP": tmp_path / "runner temp", "GITHUB_PATH": tmp_path / "path"}
    done = run_step(steps[1], {"vars.LODESTAR_REF_SOURCE || ''": str(ROOT)}, tmp_path, **job)
    assert done.returncode == 0, done.stderr
    added = Path((tmp_path / "path").read_text("utf-8").strip())
    assert os.listdir(added) == ["lodestar-ref"]  # noqa: PTH208
    job = {"PATH": f"{added}:{os.environ['PATH']}", "GITHUB_STEP_SUMMARY": tmp_path / "page.md"}
    assert run_step(steps[-1], {}, tmp_path, PYTHONPATH="", **job).returncode == 1
    assert "agglomerative is not filled in" in (tmp_path / "page.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["command", "suite", "level", "baseline", "options"])
def test_inputs_stay_text(name, action, tmp_path):
    inputs = {"command": shlex.join(REFERENCE), name: "$(touch ran); `touch ran` > ran"}
    done, summary = action(**inputs)
    assert done.returncode == 2
    assert "could not judge" in summary
    assert not (tmp_path / "ran").exists()
    first, *_, last = done.stdout.splitlines()
    assert last == f"::{first.removeprefix('::stop-commands::')}::"


def test_an_open_quote_is_named(action):
    done, _ = action(command="'./adapter")
    assert done.returncode == 2
    assert "Cannot split the input 'command'" in done.stdout
