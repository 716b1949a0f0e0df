"""What the harness itself costs: `check`, the validity check, diagnosis and `fuzz`."""

import shutil
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np
from sklearn.cluster import AgglomerativeClustering

from benchmarks.timing import CLI, Rows, duration, process, race, ratio
from conformance.cases.selection import Selection, select_cases
from conformance.cases.store import load_fixtures
from conformance.fuzz.fresh import fresh_batch
from conformance.mistakes.catalogue import CATALOGUE
from conformance.mistakes.replay import FaultyReference
from conformance.operations import trusted_answer
from conformance.operations.agglomerative.oracle import estimator_parameters
from conformance.protocol.case import Answer, Case, Request
from conformance.runner.follow_up import grouped_requests
from conformance.standalone.wire import arguments_of
from ports.manifest import ROOT, load_ports

FUZZ_CASES = 30_000


def replaying(path: Path, cases: Sequence[Case], answer: Callable[[Case], Answer]) -> list[object]:
    replies = [{"id": case.id, **answer(case)} for case in cases]
    replies += [{"id": request["id"], **trusted_answer(request)} for request in _follow_ups(cases)]
    path.write_bytes(msgspec.json.Encoder().encode_lines(replies))
    return ["--", sys.executable, Path(__file__).with_name("replay.py"), path]


def _follow_ups(cases: Sequence[Case]) -> list[Request]:
    return [request for requests, _ in grouped_requests(cases) for request in requests]


def with_a_wrong_root(case: Case) -> Answer:
    """The root is replayed last, so every tree goes through the whole validity check."""
    if "distances" not in case.expected:
        return case.expected
    *rest, top = case.expected["distances"]
    return case.expected | {"distances": [*rest, 1.001 * top or 1.0]}


def ratios() -> Rows:
    yield ["job", "time", "against", "its time", "ratio"]
    cases = load_fixtures(suites=["core"]).cases
    requests = msgspec.json.Encoder().encode_lines(case.request for case in cases)
    greedy = FaultyReference([mistake for mistake in CATALOGUE if mistake.name == "greedy-search"])
    with TemporaryDirectory() as folder:
        right = replaying(Path(folder, "right"), cases, lambda case: case.expected)
        wrong = replaying(Path(folder, "wrong"), cases, with_a_wrong_root)
        known = replaying(Path(folder, "known"), cases, lambda case: greedy.answer(case.request))
        (passing, sklearn, replayed, unknown, named), _ = race(
            process([*CLI, "check", *right]),
            process([*CLI, "adapter", "sklearn"], input=requests),
            process([*CLI, "check", "--no-diagnose", *wrong], status=1),
            process([*CLI, "check", *wrong], status=1),
            process([*CLI, "check", *known], status=1),
        )
    for job, seconds, other, its in (
        ("passing check of core", passing, "adapter sklearn alone", sklearn),
        ("every case through the validity check", replayed, "passing check", passing),
        ("failing check, mistake named", named, "without diagnosis", replayed),
        ("failing check, no mistake known", unknown, "without diagnosis", replayed),
    ):
        yield [job, duration(seconds), other, duration(its), f"{seconds / its:.2f}"]
    yield _all_suites()
    yield from _fuzzing()


def _all_suites() -> list[str]:
    cases, _ = select_cases(Selection(suites=["all"]))
    asked = [*(case.request for case in cases), *_follow_ups(cases)]
    with TemporaryDirectory() as folder:
        right = replaying(Path(folder, "right"), cases, lambda case: case.expected)
        (ours, theirs), _ = race(
            process([*CLI, "check", "--suite", "all", *right]),
            process([*CLI, "adapter", "sklearn"], input=msgspec.json.Encoder().encode_lines(asked)),
        )
    job, other = "passing check of all suites", "adapter sklearn alone"
    return [job, duration(ours), other, duration(theirs), f"{ours / theirs:.2f}"]


def _fuzzing() -> Rows:
    requests = [case.request for number in range(20) for case in fresh_batch(0, number)]
    jobs = [
        (estimator_parameters(**arguments_of(r)), np.array(r["samples"], dtype=np.float64))
        for r in requests
    ]
    for name, adapter in (
        ("the C# port", _csharp()),
        ("adapter reference", [*CLI, "adapter", "reference"]),
    ):
        job = f"fuzz with {name}, a case"
        if adapter is None:
            yield [job, "not run: no dotnet", "", "", ""]
            continue
        warnings.simplefilter("ignore")  # Some datasets look like distance matrices to SciPy.
        (fuzzing, fitting), _ = race(
            process([*CLI, "fuzz", "--cases", FUZZ_CASES, "--", *adapter], cwd=ROOT),
            lambda: [AgglomerativeClustering(**options).fit(points) for options, points in jobs],
        )
        ours, theirs = fuzzing / FUZZ_CASES, fitting / len(jobs)
        yield [
            job,
            duration(ours),
            "a scikit-learn fit",
            duration(theirs),
            f"{ratio(theirs, ours)} as many",
        ]


def _csharp() -> list[str] | None:
    if not shutil.which("dotnet"):
        return None
    port = load_ports()["csharp"]
    port.set_up()
    return port.adapter
