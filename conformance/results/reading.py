"""Reading results files of either kind, and sorting their runs by what they tested."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec

from conformance.errors import CannotJudgeError
from conformance.files import files_under, read_json_bytes
from conformance.formats import decode
from conformance.results.entry import Entry
from conformance.results.history import History
from conformance.results.model import CaseResult, Change, Evidence, Matrix, Run


@dataclass(frozen=True)
class Results:
    histories: list[History]
    """One for each adapter and platform."""
    changes: list[Change]

    @property
    def current(self) -> list[Entry]:
        return [history.current for history in self.histories]


class _Outline(msgspec.Struct):
    runs: msgspec.Raw = msgspec.Raw()


def read_results(paths: Sequence[Path]) -> Results:
    files = _files(paths)
    return collect(zip(_short_names(files), map(_read, files), strict=True))


def _short_names(files: Sequence[Path]) -> list[str]:
    """Each file's name, with as many of its folders as tell it from the others."""
    paths = [file.absolute().parts for file in files]
    endings = Counter(parts[-n:] for parts in set(paths) for n in range(1, len(parts) + 1))
    return [
        "/".join(next(parts[-n:] for n in count(1) if endings[parts[-n:]] == 1)) for parts in paths
    ]


def _files(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for the results files in it, and in its subfolders."""
    files = []
    for path in paths:
        if not (found := files_under(path, (".json", ".json.gz"))):
            raise CannotJudgeError(f"{path} holds no .json or .json.gz file of results")
        files += found
    return files


def collect(named: Iterable[tuple[str, Matrix]]) -> Results:
    histories: defaultdict[tuple[str, ...], History] = defaultdict(History)
    changes: dict[bytes, Change] = {}
    seen: set[bytes] = set()
    evidence: dict[tuple[str, str], Evidence] = {}
    for name, matrix in named:
        for run in matrix.runs:
            if (digest := hashlib.sha256(msgspec.json.encode(run)).digest()) not in seen:
                seen.add(digest)
                run.cases = [_sharing(case, evidence) for case in run.cases]
                histories[*subject(run), run.platform].add(run, name)
        changes |= {msgspec.json.encode(change): change for change in matrix.changes}
    return Results(list(histories.values()), list(changes.values()))


def is_matrix_output(content: bytes) -> bool:
    return any(run.kind == "reference" for run in decode(content, Matrix, "it").runs)


def subject(run: Run) -> tuple[str, str, str]:
    """What was tested, against whose answers. It stays the same from platform to platform."""
    return run.kind, run.target or run.name, run.expected_version


def _sharing(case: CaseResult, first: dict[tuple[str, str], Evidence]) -> CaseResult:
    """Most runs repeat a case's request and golden answer, which are then held once."""
    if case.evidence is None:
        return case
    both = map(msgspec.structs.astuple, (first.setdefault(case.key, case.evidence), case.evidence))
    encode = msgspec.json.encode  # Unlike ==, it tells -0.0 from 0.0.
    fields = (old if encode(old) == encode(new) else new for old, new in zip(*both, strict=True))
    return msgspec.structs.replace(case, evidence=Evidence(*fields))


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


def _ids(run: Run) -> set[str]:
    return {case.id for case in run.cases} | {case.id for case in run.not_run}
