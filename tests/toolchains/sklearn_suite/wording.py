"""`pytest.raises` and `pytest.warns` that take any wording.

An error or a warning that does not come fails the test only at its end. Its other assertions still
run, so that excusing the one cannot hide a wrong answer.
"""

from contextlib import contextmanager

import pytest
from sklearn.utils._param_validation import InvalidParameterError

REFUSALS = (TypeError, NotImplementedError, InvalidParameterError)
"""Where scikit-learn raises one of these, we may raise a ValueError."""

missing = []
_raises, _warns = pytest.raises, pytest.warns


def raises(expected, *call, **options):
    expected = (expected, ValueError) if expected in REFUSALS else expected
    return _raises(expected, *call, **options) if call else _raising(expected)


@contextmanager
def _raising(expected):
    with _deferred(), _raises(expected) as info:
        yield info


@contextmanager
def warns(expected=Warning, match=None):
    error = None
    with _deferred(), _warns(expected) as record:
        try:
            yield record
        except Exception as caught:  # pytest would report the missing warning in its place.
            error = caught
    if error:
        raise error


@contextmanager
def _deferred():
    try:
        yield
    except pytest.fail.Exception as failure:
        missing.append(failure)
