import pytest

from lodestar_ref.common.variants import plain_only
from lodestar_ref.fast.compiler import compiling


@pytest.fixture
def always_compiled():
    with compiling(always=True):
        yield


@pytest.fixture
def both_ways():
    """Call a function in plain code alone, then with every variant compiled."""

    def call(function, *args, **options):
        with plain_only():
            plain = function(*args, **options)
        with compiling(always=True):
            return plain, function(*args, **options)

    return call


@pytest.fixture
def every_way(both_ways):
    """As `both_ways`, and last with the variants that need no compiler."""

    def call(function, *args, **options):
        with compiling(always=False):
            uncompiled = function(*args, **options)
        return (*both_ways(function, *args, **options), uncompiled)

    return call
