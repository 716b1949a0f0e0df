"""The plain stream is NumPy's, to the bit."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

from lodestar_ref.common.random_stream import seeded_stream
from lodestar_ref.common.twister import Twister, next_word
from lodestar_ref.common.variants import plain_only

sizes = st.sampled_from([None, 0, 1, 7, 400, (2, 3)])
spans = st.integers(1, 20) | st.sampled_from([2**31 - 1, 2**32 - 1, 2**32, 2**32 + 1, 3 * 2**60])
draws = st.one_of(
    st.tuples(st.just("random_sample"), sizes),
    st.tuples(st.just("randint"), spans),
    st.builds(
        lambda low, span, n: ("randint", low, low + span, n), st.integers(-9, 9), spans, sizes
    ),
    st.just(("randint", 0, 2**31 - 1, 5, np.int32)),
    st.tuples(st.just("permutation"), st.integers(0, 300) | st.lists(st.integers(0, 3))),
    st.just(("permutation", [[1, 2], [3, 4], [5, 6]])),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 2**32 - 1), st.lists(draws, min_size=1, max_size=8))
def test_any_sequence_of_draws_is_numpys(seed, calls):
    numpys, fast = np.random.RandomState(seed), seeded_stream(seed)
    with plain_only():
        plain = seeded_stream(seed)
    assert (type(plain), type(fast)) == (Twister, np.random.RandomState)
    for name, *arguments in calls:
        expected = getattr(numpys, name)(*arguments)
        for stream in (plain, fast):
            np.testing.assert_array_equal(getattr(stream, name)(*arguments), expected, strict=True)


def test_a_running_stream_goes_on():
    for stream in (Twister(1), np.random.RandomState(1)):
        assert seeded_stream(stream) is stream


@pytest.mark.parametrize("seed", [-1, 2**32, 1.0, "1"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(ValueError, match="random_state"):
        seeded_stream(seed)


def test_the_specifications_vectors():
    text = (ROOT / "docs/spec-random.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| (\d+) \| `(\w+)\((.*)\)` \| `(.*)` \|", text)
    assert len(rows) == 11
    for seed, name, arguments, result in rows:
        stream, numbers = Twister(int(seed)), json.loads(f"[{arguments}]")
        if name.startswith("word"):
            words = [next_word(stream) for _ in range(*numbers)]
            assert (words if name == "words" else words[-1]) == json.loads(result)
        else:
            assert getattr(stream, name)(*numbers).tolist() == json.loads(result)
