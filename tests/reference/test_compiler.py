"""When code is compiled, and that no answer depends on it."""

import os
import shutil
import subprocess
import sys

from support import ROOT

from lodestar_ref.agglomerative import linkage, matrix, tree
from lodestar_ref.fast.calls import steps_of, with_stand_ins
from lodestar_ref.fast.kernel import digest

NUMBERING = """
import logging, numpy as np
from lodestar_ref.agglomerative.tree import number_nodes
from lodestar_ref.fast.compiler import compiling
logging.basicConfig(level=logging.INFO)
pairs = np.column_stack([np.arange(20), np.arange(1, 21)])
with compiling(always=True):
    assert number_nodes(pairs, np.arange(20), True)[1:].tolist() == [[k + 1, k + 20] for k in range(1, 20)]
"""
LOADING = """
from lodestar_ref.agglomerative.tree import number_nodes
from lodestar_ref.fast.compiler import worth_compiling
assert worth_compiling(number_nodes, 1.0)
"""
FITS = """
import numpy as np, lodestar_ref
from lodestar_ref.common.variants import plain_only
from lodestar_ref.fast.compiler import compiling
samples = np.random.default_rng(0).integers(0, 4, (60, 3))
for linkage in ("ward", "single"):
    for edges in (None, [[0, 1]]):
        results = []
        for way in (plain_only(), compiling(always=True)):
            with way:
                fit = lodestar_ref.agglomerate(samples, linkage, n_clusters=4, connectivity=edges)
                results.append([*fit, lodestar_ref.silhouette_score(samples, fit.labels)])
        assert all(map(np.array_equal, *results))
"""


def logged(script, folder=ROOT, **variables):
    environment = (
        os.environ | {"PYTHONPATH": str(folder)} | {k: str(v) for k, v in variables.items()}
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stderr


def test_without_numba():
    logged("import sys; sys.modules['numba'] = None" + FITS)


def test_with_the_jit_disabled():
    logged(FITS, NUMBA_DISABLE_JIT=1)


def test_a_thousand_rows_and_many_small_fits_compile_nothing(tmp_path):
    script = """
import numpy as np, lodestar_ref
samples = np.random.default_rng(0).random((1000, 8))
for linkage in ("ward", "complete", "average", "single"):
    lodestar_ref.build_tree(samples, linkage)
for _ in range(300):
    lodestar_ref.agglomerate(samples[:60], n_clusters=3)
"""
    logged(script, NUMBA_CACHE_DIR=tmp_path)
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_job_that_will_repeat_is_compiled_for_at_once_unless_it_is_small(tmp_path):
    script = """
import sys
from lodestar_ref.agglomerative.tree import find_root, number_nodes
from lodestar_ref.fast.compiler import repeating, worth_compiling
with repeating(1000):
    assert not worth_compiling(find_root, 0.05)
assert not worth_compiling(number_nodes, 2.0)
assert "numba" not in sys.modules
with repeating(3):
    assert worth_compiling(number_nodes, 2.0)
"""
    logged(script, NUMBA_CACHE_DIR=tmp_path)


def test_the_cache_is_used_until_it_is_damaged_or_its_own_steps_change(tmp_path):
    package, cache = tmp_path / "lodestar_ref", tmp_path / "cache"
    shutil.copytree(ROOT / "lodestar_ref", package, ignore=shutil.ignore_patterns("__pycache__"))

    def compiles():
        return "Compiling" in logged(NUMBERING, tmp_path, NUMBA_CACHE_DIR=cache)

    assert compiles()
    unused = package / "agglomerative/linkage.py"
    unused.write_text(unused.read_text().replace("t = 1.0", "t = 2.0"))
    assert not compiles()
    logged(LOADING, tmp_path, NUMBA_CACHE_DIR=cache)
    for suffix in ("nbc", "nbi"):
        (file,) = cache.rglob(f"*.{suffix}")
        content = file.read_bytes()
        file.write_bytes(content[:600] + bytes(200) + content[800:])
        assert compiles()


def test_the_digest_follows_steps_and_constants_at_any_depth(monkeypatch):

    seen = {digest(matrix.merge_rows)}
    unrelated = digest(tree.number_nodes)
    monkeypatch.setattr(linkage, "WARD", 9)
    seen.add(digest(matrix.merge_rows))
    monkeypatch.setattr(linkage.complete, "__code__", linkage.single.__code__)
    seen.add(digest(matrix.merge_rows))
    assert (len(seen), digest(tree.number_nodes)) == (3, unrelated)


def test_stand_ins_are_reached_at_any_depth_and_leave_the_original():
    arguments = linkage.COMPLETE, 1.0, 2.0, 0.0, 1.0, 1.0, 1.0
    copy = with_stand_ins(linkage.merged_distance, {linkage.larger: min})
    assert (copy(*arguments), linkage.merged_distance(*arguments)) == (1.0, 2.0)
    assert linkage.larger in steps_of(matrix.merge)
