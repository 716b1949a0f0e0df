"""The composite action and the generated workflows: linted, and their scripts really run."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
import yaml
from support import REFERENCE, ROOT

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
        'if [ "$3" = venv ]; then mkdir -p "$4/bin" && cp "$0" "$4/bin"; fi\n',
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
    assert 'missing input "command"' in lint(tmp_path, workflow("push", [{"uses": "./"}]))[1]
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


def test_a_failing_port_still_gets_its_summary(action, installed, tmp_path):
    subprocess.run([installed, "-I", "-m", "conformance", "init", "python"], cwd=tmp_path)
    done, summary = action(command="python3 lodestar-adapter/adapter.py", options=FEW_CASES)
    assert done.returncode == 1
    assert "cluster is not filled in" in summary


@pytest.mark.parametrize("language", STARTERS)
def test_the_wheel_holds_every_template(language, installed, tmp_path):
    init = [installed, "-I", "-m", "conformance", "init", language]
    assert subprocess.run(init, cwd=tmp_path).returncode == 0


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
