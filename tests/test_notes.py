"""The notes of shipped cases, held to their requests and answers."""

import re

import numpy as np
import pytest

from conformance.cases.store import load_fixtures


def cases_of(suite):
    return load_fixtures(suites=[suite]).cases


@pytest.mark.parametrize("suite", ["core", "metrics", "graph", "scores", "scaling"])
def test_a_power_in_an_id_is_one_of_two_and_its_note_says_so(suite):
    scaled = [(c, m[1]) for c in cases_of(suite) if (m := re.search(r"times-2e(-?\d+)", c.id))]
    assert scaled
    for case, power in scaled:
        assert f"means times 2^{power}." in case.note, case.id
        largest = np.abs(np.array(case.request["samples"], dtype=float)).max()
        assert 0.5 <= largest / 2.0 ** int(power) < 100, case.id


@pytest.mark.parametrize("suite", ["core", "metrics", "graph", "correlation"])
def test_what_a_note_says_of_the_cut_is_true(suite):
    for case in cases_of(suite):
        heights, threshold = case.expected.get("distances"), case.request.get("distance_threshold")
        assert case.note, case.id
        if "equals the threshold" in case.note:
            assert threshold in heights, case.id
        if "above every merge" in case.note:
            assert threshold > max(heights), case.id
        if "the whole heap shows" in case.note:
            assert len(heights) + 1 == case.expected["n_clusters"], case.id
