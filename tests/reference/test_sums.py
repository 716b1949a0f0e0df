"""Both versions of the pairwise sum, and the page that defines it, against NumPy."""

import re

import numpy as np
import pytest
from support import ROOT

from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.fast import sums

plain_sum = pairwise_sum.__wrapped__
both_versions = pytest.mark.parametrize(
    "add", [plain_sum, sums.pairwise_sum], ids=["plain", "fast"]
)


def terms(*shape):
    """Of such different sizes that another order gives another sum."""
    random = np.random.default_rng(shape)
    return random.normal(size=shape) * 10.0 ** random.integers(-3, 4, shape)


@both_versions
def test_every_short_length_has_numpys_bits(add):
    for n in range(600):
        assert add(terms(n)) == np.sum(terms(n)), n


@pytest.mark.parametrize("n", [8191, 8192, 8193, 16385, 20011, 100003])
def test_long_sums_are_those_of_the_golden_numpy_under_any_numpy(n):
    assert plain_sum(terms(n)) == sums.pairwise_sum(terms(n))
    if n <= sums.ONE_PIECE or np.lib.NumpyVersion(np.__version__) >= "2.3.0":
        assert plain_sum(terms(n)) == np.sum(terms(n))


@both_versions
def test_the_layout_in_memory_changes_nothing(add):
    for view in terms(300, 3)[:, 1], terms(300)[::-1]:
        assert add(view) == np.sum(view.copy())


@both_versions
@pytest.mark.parametrize("n", [0, 1, 8, 200])
def test_a_sum_is_never_minus_zero(add, n):
    assert repr(add(np.full(n, -0.0))) == repr(float(np.sum(np.full(n, -0.0)))) == "0.0"


def test_what_the_page_says_of_tables():
    table, column = terms(40, 30), terms(200, 1)
    assert table.sum(axis=1).tolist() == [plain_sum(row) for row in table]
    assert table.sum(axis=0).tolist() == table.cumsum(axis=0)[-1].tolist()
    assert column.sum(axis=0) == plain_sum(column.ravel())
    assert table.sum() == plain_sum(table.ravel())


def test_the_pages_examples():
    page = (ROOT / "docs/spec-sums.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| (\d+) \| (\S+) \| (\S+) \|", page)
    assert len(rows) == 5
    for n, pairwise, in_order in rows:
        fractions = 1 / np.arange(1, int(n) + 1)
        assert plain_sum(fractions) == np.sum(fractions) == float(pairwise)
        assert fractions.cumsum()[-1] == float(in_order)
