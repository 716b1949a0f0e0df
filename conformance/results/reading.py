"""Reading results files of either kind, and putting shards and repeated runs in order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from conformance.errors import CannotJudgeError
from conformance.files import read_json_bytes
from conformance.formats import decode
from conformance.results.model import CaseResult, Change, Matrix, Run


@dataclass
class Entry:
    """A run, put together from the files that hold its parts."""

    run: Run
    files: list[str]
    shards: defaultdict[tuple[int, tuple[str, ...]], set[int]] = field(
        default_factory=lambda: defaultdict(set)
    )
    """By the number of shards and the suites that they divide, those that are here."""

    @property
    def missing_shards(self) -> int:
        return sum(count - len(present) for (count, _), present in self.shards.items())

    @property
    def complete(self) -> bool:
        return bool(self.run.cases) and not self.run.not_run and not self.missing_shards

    def with_cases(self, cases: list[CaseResult]) -> "Entry":
        return Entry(msgspec.structs.replace(self.run, cases=cases), self.files, self.shards)


@dataclass(frozen=True)
class Results:
    histories: list[list[Entry]]
    """For each adapter and platform, its runs, oldest first."""
    changes: list[Change]

    @property
    def newest(self) -> list[Entry]:
        return [history[-1] for history in self.histories]


class _Outline(msgspec.Struct):
    runs: msgspec.Raw = msgspec.Raw()


def read_results(paths: Sequence[Path]) -> Results:
    """A folder stands for the results files in it."""
    files = [file for path in paths for file in _files(path)]
    return collect([(file.name, _read(file)) for file in files])


def collect(named: Sequence[tuple[str, Matrix]]) -> Results:
    by_adapter: defaultdict[tuple[str, str, str], list[Entry]] = defaultdict(list)
    changes: dict[bytes, Change] = {}
    for name, matrix in named:
        for run in matrix.runs:
            entries = by_adapter[*subject(run), run.platform]
            if not any(entry.run == run for entry in entries):
                entries.append(Entry(run, [name]))
        changes |= {msgspec.json.encode(change): change for change in matrix.changes}
    return Results([_history(entries) for entries in by_adapter.values()], list(changes.values()))


def subject(run: Run) -> tuple[str, str]:
    """What was tested. It stays the same from run to run, and from platform to platform."""
    return run.kind, run.target or run.name


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if files := sorted([*path.glob("*.json"), *path.glob("*.json.gz")]):
        return files
    raise CannotJudgeError(f"{path} holds no .json or .json.gz file of results")


def _read(path: Path) -> Matrix:
    content, where = read_json_bytes(path), f"the results file {path}"
    if decode(content, _Outline, where).runs:
        matrix = decode(content, Matrix, where)
    else:
        matrix = Matrix(runs=[decode(content, Run, where)])
    for fault in _faults(matrix):
        raise CannotJudgeError(f"{where} is damaged: {fault}")
    return matrix


def _faults(matrix: Matrix) -> Iterator[str]:
    if not matrix.runs:
        yield "it holds no run"
    for run in matrix.runs:
        if len(_ids(run)) < len(run.cases) + len(run.not_run):
            yield "it holds a case twice"
        if run.shard and not 1 <= run.shard[0] <= run.shard[1]:
            yield f"there is no shard {run.shard[0]}/{run.shard[1]}"


def _history(entries: list[Entry]) -> list[Entry]:
    """From the newest back, so that the newest run is whole even if an older one lacks a part."""
    history: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: entry.run.started)[::-1]:
        if history and _are_parts(history[-1].run, entry.run):
            history[-1].run = _joined(entry.run, history[-1].run)
            history[-1].files[:0] = entry.files
        else:
            history.append(Entry(entry.run, list(entry.files)))
        if shard := entry.run.shard:
            history[-1].shards[shard[1], tuple(sorted(entry.run.fixtures))].add(shard[0])
    return history[::-1]


def _are_parts(one: Run, other: Run) -> bool:
    """Shards, or suites that were run apart: judged alike, and with no case in common."""
    alike = all(
        getattr(one, name) == getattr(other, name) for name in ("level", "options", "build")
    )
    same_fixtures = all(other.fixtures.get(suite, h) == h for suite, h in one.fixtures.items())
    ours, theirs = _ids(one), _ids(other)
    return alike and same_fixtures and bool(ours and theirs) and ours.isdisjoint(theirs)


def _joined(first: Run, second: Run) -> Run:
    return msgspec.structs.replace(
        first,
        shard=None,
        fixtures=first.fixtures | second.fixtures,
        stopped=first.stopped or second.stopped,
        notes=list(dict.fromkeys(first.notes + second.notes)),
        findings=list(dict.fromkeys(first.findings + second.findings)),
        diagnoses=first.diagnoses + [d for d in second.diagnoses if d not in first.diagnoses],
        not_run=first.not_run + second.not_run,
        cases=first.cases + second.cases,
    )


def _ids(run: Run) -> set[str]:
    return {case.id for case in run.cases} | {case.id for case in run.not_run}
