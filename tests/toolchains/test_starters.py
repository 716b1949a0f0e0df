"""Every starter, built and run by the commands that `init` prints, inside a user's project."""

import json
import math
import os
import re
import shutil
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from support import run_cli

from conformance.starters.languages import STARTERS

pytestmark = pytest.mark.toolchain

# Each stands in for a port, and shows what it was given: the first sample and the threshold as
# heights, the edges as children, and as labels which first features are NaN, +inf and -inf.
ECHOES = {
    "python": """
    import numpy as np
    if request.linkage == "crash":
        raise ValueError("a bug")
    if not request.samples or (request.n_clusters or 0) < 0:
        raise Refusal(f"{len(request.samples)} into {request.n_clusters}")
    threshold = [] if request.distance_threshold is None else [request.distance_threshold]
    return Clustering(
        np.array(request.connectivity or [[0, 1]]),
        np.array(request.samples[0] + threshold),
        [{"nan": 1, "inf": 2, "-inf": 3}.get(repr(row[0]), 0) for row in request.samples],
        np.int64(request.n_clusters or request.compute_full_tree),
    )""",
    "javascript": """
    const { samples, n_clusters: k, distance_threshold: t } = request;
    if (request.linkage === "crash") throw new Error("a bug");
    if (!samples.length || k < 0) throw new Refusal(`${samples.length} into ${k}`);
    return {
      children: request.connectivity ?? [[0, 1]],
      distances: Float64Array.from(samples[0].concat(t ?? [])),
      labels: samples.map(([x]) => 1 + [NaN, Infinity, -Infinity].findIndex((y) => Object.is(x, y))),
      n_clusters: k ?? +request.compute_full_tree,
    };""",
    "r": """
    x <- request$samples
    k <- request$n_clusters
    if (request$linkage == "crash") stop("a bug")
    if (nrow(x) == 0 || isTRUE(k < 0)) refuse(paste(nrow(x), "into", k))
    list(
      children = if (is.null(request$connectivity)) c(0, 1) else request$connectivity,
      distances = c(x[1, ], request$distance_threshold),
      labels = match(x[, 1], c(NaN, Inf, -Inf), 0),
      n_clusters = c(k, request$compute_full_tree + 0)[1]
    )""",
    "rust": """
    let (x, k) = (&request.samples, request.n_clusters.unwrap_or(0));
    assert!(request.linkage != "crash", "a bug");
    if x.is_empty() || k < 0 {
        return Err(NoAnswer::Refusal(format!("{} into {}", x.len(), k)));
    }
    let edges = request.connectivity.clone().unwrap_or(vec![[0, 1]]);
    let kind = |v: f64| if v.is_finite() { 0 } else if v.is_nan() { 1 } else if v > 0.0 { 2 } else { 3 };
    Ok(Clustering {
        children: edges.iter().map(|edge| edge.map(|end| end as usize)).collect(),
        distances: x[0].iter().copied().chain(request.distance_threshold).collect(),
        labels: x.iter().map(|row| kind(row[0])).collect(),
        n_clusters: k as usize + request.compute_full_tree.unwrap_or(false) as usize,
    })""",
    "cpp": """
    const auto& x = request.samples;
    const auto k = request.n_clusters.value_or(request.compute_full_tree.value_or(false));
    if (request.linkage == "crash") throw std::runtime_error("a bug");
    if (x.empty() || k < 0) throw Refusal(std::to_string(x.size()) + " into " + std::to_string(k));
    Clustering result{request.connectivity.value_or(Pairs{{0, 1}}), x[0], {}, k};
    if (request.distance_threshold) result.distances.push_back(*request.distance_threshold);
    for (const auto& row : x)
        result.labels.push_back(std::isfinite(row[0]) ? 0 : std::isnan(row[0]) ? 1 : row[0] > 0 ? 2 : 3);
    return result;""",
    "csharp": """
    var (x, k) = (request.Samples, request.NClusters ?? (request.ComputeFullTree == true ? 1 : 0));
    if (request.Linkage == "crash") throw new ArgumentException("a bug");
    if (x.Length == 0 || k < 0) throw new RefusalException($"{x.Length} into {k}");
    double[] special = [double.NaN, double.PositiveInfinity, double.NegativeInfinity];
    return new Clustering(
        request.Connectivity ?? [[0, 1]],
        request.DistanceThreshold is { } t ? [.. x[0], t] : x[0],
        [.. x.Select(row => 1 + Array.IndexOf(special, row[0]))],
        k);""",
}

FULL_TREE = {"compute_full_tree": True}
USER_PROJECT = {
    "package.json": '{"type": "commonjs"}',
    "Cargo.toml": "[workspace]\nmembers = []\n",
    "Port.csproj": '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>'
    "<TargetFramework>net8.0</TargetFramework></PropertyGroup></Project>",
    "nuget.config": "<configuration><packageSources><clear/></packageSources></configuration>",
}
DEBIAN_CRATES = Path("/usr/share/cargo/registry")
CRATES_FROM_DEBIAN = f"""
source.crates-io.replace-with = "debian"
source.debian.directory = "{DEBIAN_CRATES.as_posix()}"
"""


class Project:
    def __init__(self, language, root):
        self.language, self.root = language, root
        for name, text in USER_PROJECT.items():
            (root / name).write_text(text, "utf-8")
        if any(DEBIAN_CRATES.glob("serde_json-*")):
            (root / ".cargo").mkdir()
            (root / ".cargo" / "config.toml").write_text(CRATES_FROM_DEBIAN, "utf-8")
        printed = run_cli("init", language, cwd=root).stdout.splitlines()
        *self.builds, check = (line.split() for line in printed if line.startswith("    "))
        assert check[:3] == ["lodestar-ref", "check", "--"]
        self.adapter = [sys.executable if word == "python" else word for word in check[3:]]

    def run(self, command):
        assert shutil.which(command[0]), f"{command[0]} is not on the path"
        done = subprocess.run(command, cwd=self.root, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def build(self):
        return "".join(map(self.run, self.builds))

    def fill_in(self):
        starter = STARTERS[self.language]
        path = self.root / starter.folder / starter.adapter
        text, count = re.subn(r".*FILL IN.*\n.*", ECHOES[self.language], path.read_text("utf-8"))
        assert count == 1
        path.write_text(text, "utf-8")

    def check(self, *options):
        done = run_cli("check", *options, "--json", "-", "--", *self.adapter, cwd=self.root)
        return done.returncode, json.loads(done.stdout)

    def ask(self, **fields):
        """The reply, which must come while the input is still open, or None after a crash."""
        sent = request(**fields)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        german = os.environ | {"LC_ALL": "de_DE.UTF-8"}  # Its decimal mark is a comma.
        environment = german if self.language == "csharp" else None
        with (
            subprocess.Popen(self.adapter, cwd=self.root, env=environment, **pipes) as process,
            ThreadPoolExecutor() as pool,
        ):
            try:
                process.stdin.write(json.dumps(sent, ensure_ascii=False).encode() + b"\n")
                process.stdin.flush()
                line = pool.submit(process.stdout.readline).result(timeout=60)
            finally:
                process.stdin.close()
        assert (process.returncode == 0) == bool(line)
        if not line:
            return None
        reply = json.loads(line, parse_constant=lambda name: pytest.fail(f"a bare {name}"))
        assert reply.pop("id") == sent["id"]
        return reply


def request(**fields):
    usual = {"id": 'é/"木"', "op": "agglomerative", "linkage": "single", "metric": "euclidean"}
    cut = {} if "distance_threshold" in fields else {"n_clusters": 1}
    return usual | {"samples": [[0.1 + 0.2], [0]]} | cut | fields


def bits(values):
    return [float(value).hex() for value in values]


@pytest.fixture(scope="module", params=STARTERS)
def project(request, tmp_path_factory):
    """Filled in. What it did before that is kept, because building twice over is slow."""
    project = Project(request.param, tmp_path_factory.mktemp(f"my {request.param}"))
    project.unfilled_log = project.build()
    project.unfilled_check = project.check("--suite", "all")
    project.fill_in()
    project.build()
    return project


def test_unfilled_it_builds_cleanly_and_fails_the_gate(project):
    status, run = project.unfilled_check
    assert not re.search(r"warning(?!\(s\))", project.unfilled_log, re.IGNORECASE)
    assert status == 1
    assert {case["grade"] for case in run["cases"]} == {"unsupported"}
    assert not run["not_run"] and not run["notes"]


def test_filled_in_it_passes_the_gate(project):
    tree = {"children": [[0, 1]], "distances": [0.1 + 0.2], "labels": [0, 0], "n_clusters": 1}
    cases = [
        {"request": request(id="pair"), "expected": tree},
        {"request": request(id="empty", samples=[]), "expected": {"error": "refused"}},
    ]
    path = project.root / "cases.jsonl"
    path.write_text("".join(json.dumps(case) + "\n" for case in cases), "utf-8")
    status, run = project.check("--fixtures", path)
    assert (status, [case["grade"] for case in run["cases"]]) == (0, ["exact", "exact"])


def test_doubles_survive_to_the_bit(project):
    generator = Random(0)
    values = [*filter(math.isfinite, struct.unpack("<3000d", generator.randbytes(24000)))]
    values += [generator.random() for _ in range(1000)]
    values += [0.0, -0.0, 5e-324, sys.float_info.min, sys.float_info.max, 1e21, 1e22, 1e23]
    values += [0, 3, 2**31, -(2**31), 2**32 + 1, 2**53 - 1, 2**63, -(2**63), 2**64, 10**22]
    beside_a_string = ["NaN", *values[1:]]
    reply = project.ask(samples=[values, beside_a_string], distance_threshold=1 / 3, **FULL_TREE)
    assert bits(reply["distances"]) == bits([*values, 1 / 3])


def test_names_of_non_finite_numbers_are_read_and_never_printed_bare(project):
    reply = project.ask(samples=[["NaN"], ["Infinity"], ["-Infinity"], [1]])
    assert reply["labels"] == [1, 2, 3, 0]
    assert reply["distances"] in ([None], ["NaN"])


def test_lists_of_one_stay_lists(project):
    expected = {"children": [[0, 1]], "distances": [7], "labels": [0], "n_clusters": 1}
    assert project.ask(samples=[[7]]) == expected


def test_a_graph_and_a_threshold_of_zero_arrive(project):
    edges = [[0, 1], [2, 0], [1, 100000]]
    reply = project.ask(samples=[[7]], connectivity=edges, distance_threshold=0, **FULL_TREE)
    assert reply == {"children": edges, "distances": [7, 0], "labels": [0], "n_clusters": 1}


def test_bad_input_reaches_the_port_which_refuses_it(project):
    assert project.ask(samples=[]) == {"error": "0 into 1"}
    assert project.ask(samples=[[], [], []], n_clusters=-1) == {"error": "3 into -1"}


def test_a_crash_is_not_a_refusal(project):
    assert project.ask(linkage="crash") is None


def test_other_operations_are_unsupported(project):
    assert project.ask(op="standard_scale").keys() == {"unsupported"}


def test_a_csharp_project_around_the_starter_still_builds(tmp_path):
    project = Project("csharp", tmp_path)
    project.build()
    assert "0 Error(s)" in project.run(["dotnet", "build"])
