"""The figures of docs/single-precision.md, on every case and every mistake."""

import re
import sys

import pytest
from support import ROOT, run_check

from conformance.cases.selection import Selection, select_cases
from conformance.mistakes.strength import catching_cases
from conformance.operations import FAMILY_OF_SUITE, SUITES

pytestmark = pytest.mark.toolchain

PAGE = (ROOT / "docs/single-precision.md").read_text(encoding="utf-8")


def test_scikit_learn_in_float32_passes_every_suite():
    port = [sys.executable, ROOT / "tests/adapters/sklearn_in_float32.py"]
    options = ["--suite", "all", "--precision", "single", "--exclude", "refusals"]
    status, _, summary = run_check(*options, "--no-diagnose", "--", *port)
    assert status == 0, summary


@pytest.mark.parametrize("suite", [name for name in SUITES if not SUITES[name].large])
def test_mistakes_are_still_caught(suite):
    """All that the manual does not list, give or take one in twenty."""
    cases, _ = select_cases(Selection(suites=[suite], precision="single"))
    cases.sort(key=lambda case: (not case.smoke, case.size))
    listed = set(re.findall(r"`([\w-]+)`", PAGE))
    others = [
        m for m in FAMILY_OF_SUITE[suite].mistakes if m.suite == suite and m.name not in listed
    ]
    missed = [m.name for m in others if not any(catching_cases(m, cases))]
    assert len(missed) <= len(others) // 20, missed
