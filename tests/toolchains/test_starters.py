"""Every starter, built and run by the commands that `init` gives, inside a strict repository."""

import json
import math
import os
import re
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import pytest
from stand_in_ports import Repository, of_every_shape
from support import run_cli

from conformance.cases.selection import Selection, select_cases
from conformance.config import CONFIG_NAME, read_config
from conformance.operations import OPERATIONS, judge
from conformance.protocol.comparison import leaves
from conformance.starters.languages import STARTERS

pytestmark = pytest.mark.toolchain

LINTERS = {
    "python": ["ruff check lodestar-adapter", "ruff format --check lodestar-adapter"],
    "go": ["go vet ./...", "gofmt -d ."],
}
SCALE = {"id": 'é/"木"', "op": "standard_scale", "samples": [[1]]}


class Project(Repository):
    def __init__(self, language, root, *options, **environment):
        super().__init__(language, root, **environment)
        printed = run_cli("init", language, *options, cwd=root).stdout.splitlines()
        *self.builds, check = (line.split() for line in printed if line.startswith("    "))
        assert check == ["lodestar-ref", "check"]
        self.adapter = read_config(root / CONFIG_NAME).adapter

    def build(self):
        return "".join(map(self.run, self.builds))

    def check(self, *options):
        done = run_cli("check", *options, "--json", "-", cwd=self.root, env=self.environment)
        return done.returncode, json.loads(done.stdout)

    def ask(self, requests, answers=()):
        """The replies, and the requests as the port saw them."""
        self.will_answer(answers)
        sent = "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in requests)
        done = self.attempt(self.adapter, input=sent)
        assert done.returncode == 0, done.stderr
        replies = strict_lines(done.stdout)
        assert [reply.pop("id") for reply in replies] == [one["id"] for one in requests]
        return replies, strict_lines((self.root / "seen.jsonl").read_text("utf-8"))


def strict_lines(text):
    bare = lambda name: pytest.fail(f"a bare {name}")  # noqa: E731
    return [json.loads(line, parse_constant=bare) for line in text.splitlines()]


def bits(values):
    return [value if isinstance(value, str) else float(value).hex() for value in leaves(values)]


@cache
def shaped_cases():
    return [*of_every_shape(select_cases(Selection(suites=["all"]))[0])]


@pytest.fixture(scope="module", params=STARTERS)
def project(request, tmp_path_factory):
    """Filled in. What it did before that is kept, because building twice over is slow."""
    project = Project(request.param, tmp_path_factory.mktemp(f"my {request.param}"))
    project.unfilled_log = project.build()
    project.unfilled_log += "".join(project.run(c.split()) for c in LINTERS.get(request.param, ()))
    project.unfilled_check = project.check("--suite", "all", "--smoke")
    project.fill_in(STARTERS[request.param].folder)
    project.build()
    return project


def test_unfilled_it_builds_cleanly_and_fails_the_gate(project):
    status, run = project.unfilled_check
    assert not re.search(r"warning(?!\(s\))|^diff ", project.unfilled_log, re.I | re.M)
    assert status == 1
    assert {case["grade"] for case in run["cases"]} == {"unsupported"}
    reasons = {case["reason"] for case in run["cases"]}
    assert reasons >= {f"{name} is not filled in" for name in OPERATIONS}
    assert not run["not_run"]


def test_filled_in_it_passes_the_gate(project):
    case = shaped_cases()[0]
    project.will_answer([case.expected])
    status, run = project.check("--id", case.id)
    assert (status, [one["grade"] for one in run["cases"]]) == (0, ["exact"])


def test_every_shape_of_every_operation_goes_through_its_types(project):
    cases = shaped_cases()
    assert {case.request["op"] for case in cases} == OPERATIONS.keys()
    replies, seen = project.ask([c.request for c in cases], [c.expected for c in cases])
    for case, reply, request in zip(cases, replies, seen, strict=True):
        assert judge(case, reply).grade == "exact", (case.id, reply)
        sent = {name: value for name, value in case.request.items() if name not in ("id", "op")}
        got = {name: value for name, value in request.items() if value is not None}
        assert got.keys() == sent.keys(), case.id
        for name, value in sent.items():
            # A whole double can be written as an integer that only rounds to it.
            is_same = got[name] == value or bits(got[name]) == bits(value)
            assert is_same, (case.id, name, got[name])


def test_doubles_survive_to_the_bit(project):
    generator = Random(0)
    values = [*filter(math.isfinite, struct.unpack("<3000d", generator.randbytes(24000)))]
    values += [generator.random() for _ in range(1000)]
    values += [0.0, -0.0, 5e-324, sys.float_info.min, sys.float_info.max, 1e21, 1e22, 1e23]
    values += [0, 3, 2**31, -(2**31), 2**32 + 1, 2**53 - 1, 2**63, -(2**63), 2**64, 10**22]
    rows = [values, ["NaN", "Infinity", "-Infinity", *values[3:]]]
    project.environment["LC_ALL"] = "de_DE.UTF-8" if project.language == "csharp" else "C.UTF-8"
    [reply], [seen] = project.ask([SCALE | {"samples": rows}], [{"samples": rows}])
    assert bits(reply["samples"]) == bits(seen["samples"]) == bits(rows)


def test_what_it_does_not_know_is_unsupported_and_null_is_absent(project):
    requests = [
        SCALE | {"op": "teleport"},
        SCALE | {"with_median": True},
        SCALE | {"samples": None},
        SCALE | {"with_mean": None, "with_median": None},
    ]
    [*declined, answered], seen = project.ask(requests, [{"samples": [[0.5]]}])
    for reply, name in zip(declined, ("teleport", "with_median", "samples"), strict=True):
        assert reply.keys() == {"unsupported"} and name in reply["unsupported"]
    assert (answered, len(seen)) == ({"samples": [[0.5]]}, 1)


def test_a_refusal_comes_while_the_input_is_open_and_a_crash_is_none(project):
    project.will_answer(["refuse", "crash"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    line = json.dumps(SCALE).encode() + b"\n"
    with (
        subprocess.Popen(
            project.adapter, cwd=project.root, env=project.environment, **pipes
        ) as run,
        ThreadPoolExecutor() as pool,
    ):
        try:
            run.stdin.write(line)
            reply = pool.submit(run.stdout.readline).result(timeout=60)
            run.stdin.write(line)
        finally:
            run.stdin.close()
        assert run.stdout.read() == b""
    assert json.loads(reply) == {"id": SCALE["id"], "error": "as told"}
    assert run.returncode != 0


def test_csharp_builds_offline_on_sdk_10_and_leaves_the_project_around_it_alone(tmp_path):
    """.ci/run installs that SDK."""
    sdk = os.environ["DOTNET_10_ROOT"]
    newer = {"DOTNET_ROOT": sdk, "PATH": sdk + os.pathsep + os.environ["PATH"]}
    project = Project("csharp", tmp_path, "--suite", "dbscan", **newer)
    assert "net10.0" in project.build()
    assert "0 Error(s)" in project.run(["dotnet", "build"])
    assert project.ask([SCALE])[0] == [{"unsupported": "this adapter has no standard_scale"}]
