"""A whole fuzzing run: share out the batches, shrink what fails, and save it."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from importlib import metadata
from itertools import count
from pathlib import Path
from typing import Any

import joblib
import msgspec

from conformance.cases.store import encode_cases
from conformance.errors import CannotJudgeError
from conformance.files import read_file
from conformance.formats import FORMAT, decode
from conformance.fuzz.fresh import BATCH
from conformance.fuzz.hunt import Failing, Kind, Plan, Tally, hunt, kind_of
from conformance.fuzz.shrink import shrink
from conformance.outputs import OutputFolder
from conformance.protocol.case import Answer, Case, Precision, Request, Tolerance
from conformance.protocol.comparison import digest_of
from conformance.protocol.verdicts import Grade
from conformance.runner.command import CommandAdapter
from conformance.runner.run import run_cases

SHARE = (4, 128)
"""The fewest and the most batches for one launch of the adapter."""


class Finding(msgspec.Struct, frozen=True):
    request: Request
    expected: Answer
    tolerance: Tolerance | None
    answer: Answer | None
    grade: Grade
    reason: str
    stderr: str
    occurrences: int
    """How many fresh cases failed in this way."""


class Findings(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    seed: int
    level: Grade
    levels: dict[str, Grade] = {}
    precision: Precision = "double"
    excluded: int = 0
    labels_checked: bool
    cases: int
    grades: dict[Grade, int]
    stopped: str
    failures: list[Finding]


def fuzz(
    plan: Plan,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[int, int | None], object] | None = None,
) -> Findings:
    tally = Tally()
    with ExitStack() as stack:
        client = _join_cluster(scheduler, stack) if scheduler else None
        workers = workers or (sum(client.nthreads().values()) if client else joblib.cpu_count())
        batches = -(-plan.cases // BATCH) if plan.cases else None
        if batches and not scheduler:
            workers = min(workers, -(-batches // SHARE[0]))
        deadline = time.time() + plan.seconds if plan.seconds else None
        parallel = (
            partial(_on_cluster, client, workers)
            if client
            else joblib.Parallel(workers, return_as="generator", batch_size=1)
        )
        shares = _shares(
            batches, workers, lambda: bool(tally.stopped or (deadline and time.time() > deadline))
        )
        for part in parallel(joblib.delayed(hunt)(plan, share, deadline) for share in shares):
            if not tally.stopped:
                tally.add(part)
            if on_progress:
                on_progress(tally.grades.total() + tally.excluded, plan.cases)
        kinds = sorted(tally.smallest) if tally.grades.keys() - {Grade.ERROR} else []
        jobs = (
            joblib.delayed(_shrunk)(plan, k, tally.smallest[k], tally.failures[k]) for k in kinds
        )
        failures = list(parallel(jobs))
    return Findings(
        seed=plan.seed,
        level=plan.claims.levels.default,
        levels=dict(plan.claims.levels.named),
        precision=plan.claims.precision,
        excluded=tally.excluded,
        labels_checked=plan.labels,
        cases=tally.grades.total(),
        grades={grade: tally.grades[grade] for grade in Grade if tally.grades[grade]},
        stopped=tally.stopped,
        failures=failures,
    )


def save_findings(findings: Findings, folder: Path) -> None:
    """A file for each, named after its content, so that nothing saved earlier is lost."""
    source = f"the reference of lodestar-ref {metadata.version('lodestar-ref')}"
    out, files = OutputFolder(folder, _is_finding), {}
    for finding in findings.failures:
        note = f"Found by fuzzing with seed {findings.seed}, and shrunk."
        case = Case(
            request=finding.request,
            expected=finding.expected,
            tolerance=finding.tolerance,
            note=note,
            source=source,
        )
        name = f"{case.id.replace('/', '-')}.jsonl"
        edited = (folder / name).is_file() and not out.holds_own(name)
        # A finding that the user has annotated is already saved.
        if not (edited and msgspec.json.encode(case.id) in read_file(folder / name)):
            files[name] = encode_cases([case])
    out.write(files)


def _is_finding(name: str, content: bytes) -> bool:
    note = decode(content, Case, name).note
    return bool(re.fullmatch(r"Found by fuzzing with seed -?\d+, and shrunk\.", note))


def _shares(batches: int | None, workers: int, finished: Callable[[], bool]) -> Iterator[range]:
    size = min(max(-(-batches // (2 * workers)), SHARE[0]), SHARE[1]) if batches else SHARE[1]
    for start in count(0, size):
        if (batches and start >= batches) or (start and finished()):
            return
        yield range(start, min(start + size, batches or start + size))


def _join_cluster(scheduler: str, stack: ExitStack) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise CannotJudgeError(
            "--scheduler needs the dask extra: install lodestar-ref[dask]"
        ) from None
    try:
        client = stack.enter_context(Client(scheduler, timeout=10))
    except (OSError, ValueError) as error:
        raise CannotJudgeError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    if not client.nthreads():
        raise CannotJudgeError(f"the Dask cluster at {scheduler} has no workers")
    return client


def _on_cluster(client: Any, workers: int, jobs: Iterable[Any]) -> Iterator[Any]:
    """Not through joblib, which ignores `workers` there, and runs here if there is one thread."""
    running: deque[Any] = deque()
    for function, arguments, _ in jobs:
        # Bound first, or Dask would look into the arguments and rebuild them.
        running.append(client.submit(partial(function, *arguments), pure=False))
        if len(running) == workers:
            yield running.popleft().result()
    yield from (future.result() for future in running)


def _shrunk(plan: Plan, kind: Kind, failing: Failing, occurrences: int) -> Finding:
    result = failing.result
    with CommandAdapter(plan.command, plan.timeouts, reuse=True, folder=plan.folder) as adapter:

        def first_failing(candidates: Sequence[Case]) -> int | None:
            nonlocal result
            cases = [_named(case, f"{kind[0]}/shrinking/{i}") for i, case in enumerate(candidates)]
            # Crashes and hangs are slow to pin down, so those are tried one at a time.
            claimed = [kept for c in cases if (kept := plan.claims.judged(c, failing.suite))]
            for some in ([one] for one in claimed) if kind[1] == Grade.ERROR else [claimed]:
                judged = run_cases(adapter, some, labels=plan.labels)
                for one in judged.results:
                    position = int(one.id.rpartition("/")[2])
                    if (
                        plan.claims.fails(one, failing.suite)
                        and kind_of(cases[position], one, judged) == kind
                    ):
                        result = one
                        return position
            return None

        case = _named(shrink(failing.case, first_failing), "")
    case = _named(case, f"{kind[0]}/fuzz-{digest_of(case.request)}")
    answer = result.evidence.answer if result.evidence else None
    found = (answer, result.grade, result.reason, result.stderr, occurrences)
    return Finding(case.request, case.expected, case.tolerance, *found)


def _named(case: Case, case_id: str) -> Case:
    return msgspec.structs.replace(case, request=case.request | {"id": case_id})
