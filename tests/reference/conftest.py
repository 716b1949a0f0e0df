import sys

import pytest

from lodestar_ref.fast import compiler


@pytest.fixture
def both_ways(monkeypatch):
    """Call a function with every kernel plain, then with every kernel compiled."""
    modules = [module for name, module in sys.modules.items() if name.startswith("lodestar_ref.")]
    callers = [module for module in modules if hasattr(module, "fastest")]

    def call_with(version, function, args, options):
        for module in callers:
            monkeypatch.setattr(module, "fastest", lambda kernel, **size: version(kernel))
        return function(*args, **options)

    def call(function, *args, **options):
        versions = compiler.plain, compiler.compiled
        return [call_with(version, function, args, options) for version in versions]

    return call
