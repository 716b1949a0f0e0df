"""The compiled descent, whose first compile is too slow for the usual tests."""

import pytest
from support import golden_cases

from conformance.operations import reference_answer
from conformance.runner.run import agrees
from lodestar_ref.fast.compiler import compiling

pytestmark = pytest.mark.toolchain


def test_the_compiled_descent_gives_the_golden_answers():
    cases = [case for case in golden_cases("linear").values() if "elastic_net" in case.id]
    with compiling(True):
        assert [case.id for case in cases if not agrees(case, reference_answer(case.request))] == []
