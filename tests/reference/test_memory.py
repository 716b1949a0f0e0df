"""A fit that cannot have its memory is refused before it starts."""

import subprocess
import sys

import numpy as np
import pytest

from lodestar_ref import build_tree
from lodestar_ref.fast import memory
from lodestar_ref.fast.compiler import compiling


def test_more_than_the_machine_has():
    with pytest.raises(ValueError, match=r"3,000,000 samples need up to 22,8\d\d\.\d GB"):
        build_tree(np.zeros((3_000_000, 1)))


def test_more_than_the_machine_has_for_a_plain_matrix():
    with compiling(always=False), pytest.raises(ValueError, match=r"72,000\.0 GB.*numba"):
        build_tree(np.zeros((3_000_000, 1)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_more_than_the_address_space():
    script = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9,) * 2)
import numpy as np, lodestar_ref
try:
    lodestar_ref.build_tree(np.random.default_rng(0).integers(0, 9, (60_000, 3)))
except ValueError as error:
    print(error)
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60)
    assert said.startswith("60,000 samples need up to 9.2 GB of memory")


VERSION_2 = {
    "proc/self/cgroup": "0::/job/step\n",
    "sys/fs/cgroup/job/step/memory.max": "max\n",
    "sys/fs/cgroup/job/memory.max": "500000000\n",
    "sys/fs/cgroup/job/memory.current": "400000000\n",
    "sys/fs/cgroup/job/memory.stat": "anon 300000000\ninactive_file 100000000\n",
}
VERSION_1_IN_A_CONTAINER = {
    "proc/self/cgroup": "5:cpu,cpuacct:/docker/ab\n4:memory:/docker/ab\n",
    "sys/fs/cgroup/memory/memory.limit_in_bytes": "500000000\n",
    "sys/fs/cgroup/memory/memory.usage_in_bytes": "400000000\n",
    "sys/fs/cgroup/memory/memory.stat": "inactive_file 5\ntotal_inactive_file 100000000\n",
}


@pytest.mark.parametrize("files", [VERSION_2, VERSION_1_IN_A_CONTAINER])
def test_more_than_a_container_allows(monkeypatch, tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(memory, "ROOT", tmp_path)
    with pytest.raises(ValueError, match=r"need up to 1\.0 GB of memory, and 0\.2 GB is available"):
        build_tree(np.zeros((20_000, 1)))


def test_a_system_without_control_groups(monkeypatch, tmp_path):
    monkeypatch.setattr(memory, "ROOT", tmp_path)
    assert list(memory.left_in_cgroups()) == []
