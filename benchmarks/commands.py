"""Every command as a whole process: cold, warm, and warm at ten times the size.

Cold is the first run with no compiled kernels cached. Downloads are not timed.
"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import numpy as np

from benchmarks.fits import samples
from benchmarks.harness import replaying, with_a_wrong_root
from benchmarks.timing import CLI, Rows, duration, process, race
from conformance.cases.store import encode_cases, load_fixtures

REFERENCE = ["--", *CLI, "adapter", "reference"]


def times() -> Rows:
    yield ["command", "size", "cold", "warm", "ten times the size"]
    with TemporaryDirectory() as name:
        folder = Path(name)
        usual, tenfold = (_jobs(folder / f"x{scale}", scale) for scale in (1, 10))
        for number, (title, (size, words, status)) in enumerate(usual.items()):
            start = time.perf_counter()
            empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(folder / f"cache-{number}")}
            process([*CLI, *words], status, cwd=folder, env=empty_cache)()
            cold = time.perf_counter() - start
            sizes = [words] if tenfold[title][0] == size else [words, tenfold[title][1]]
            warm, _ = race(*(process([*CLI, *sized], status, cwd=folder) for sized in sizes))
            yield [title, size, *[*map(duration, (cold, *warm)), "-"][:3]]


def _jobs(folder: Path, scale: int) -> dict[str, tuple[str, list[object], int]]:
    """By title: the size, the arguments and the exit status."""
    folder.mkdir()
    cases = [
        msgspec.structs.replace(case, request=case.request | {"id": case.id + "+" * copy})
        for copy in range(scale)
        for case in load_fixtures(suites=["core"]).cases
    ]
    (folder / "cases.jsonl").write_bytes(encode_cases(cases))
    source = ["--fixtures", folder / "cases.jsonl"] if scale > 1 else []
    right = replaying(folder / "right", cases, lambda case: case.expected)
    wrong = replaying(folder / "wrong", cases, with_a_wrong_root)
    old, new = folder / "old.json", folder / "new.json"
    process([*CLI, "check", *source, "--name", "port", "--json", old, *right])()
    process([*CLI, "check", *source, "--name", "port", "--json", new, "--no-diagnose", *wrong], 1)()
    np.savetxt(folder / "data.csv", samples("floats", 1000 * scale, 4), delimiter=",")
    case_id = next(
        c.id
        for c in cases
        if c.id.startswith(f"ward/{'signed-300' if scale > 1 else 'signed-35'}x")
    )
    many = f"{len(cases):,} cases"
    return {
        "--help": ("", ["--help"], 0),
        "check": (many, ["check", *source, *right], 0),
        "explain": (f"{35 * scale} samples", ["explain", case_id, *wrong], 1),
        "fuzz": (f"{2000 * scale:,} cases", ["fuzz", "--cases", 2000 * scale, *REFERENCE], 0),
        "fit": (
            f"{1000 * scale:,} rows",
            ["fit", folder / "data.csv", "--linkage", "ward", "--n-clusters", 3],
            0,
        ),
        "fixtures export": ("core", ["fixtures", "export", "--out", "export.zip"], 0),
        "fixtures verify": (many, ["fixtures", "verify", "--suite", "core", *source], 0),
        "matrix, one version": (
            many,
            ["matrix", "--sklearn", "installed", "--suite", "core", *source],
            0,
        ),
        "report, all failing": (many, ["report", new, "--out", folder / "site"], 0),
        "diff": (many, ["diff", old, new], 1),
    }
