"""Every case that was read keeps its result, and a verdict says what it covers."""

import tracemalloc
from xml.etree import ElementTree

import msgspec
import pytest
from results_support import checked, differing, saved
from support import ROOT, run_cli

from conformance.cases.store import Fixtures
from conformance.gate import GateResult
from conformance.protocol.verdicts import Grade
from conformance.reports.findings import verdict_line
from conformance.reports.grid import build_grid
from conformance.reports.junit import junit_xml
from conformance.reports.page.badge import GREEN, RED, badge
from conformance.reports.publish import publish
from conformance.reports.summary import conclusion
from conformance.results.baseline import hold_against
from conformance.results.diff import diff
from conformance.results.entry import Outcome
from conformance.results.model import CaseResult, Matrix, NotRun, Run
from conformance.results.movement import Movement
from conformance.results.reading import collect, read_results

TIES = "chain-ignores-predecessor"


def run(day=1, level="exact", **fields):
    """Keywords of one letter are cases of a suite of two, with their grades."""
    grades = {key: fields.pop(key) for key in list(fields) if len(key) == 1}
    cases = [
        CaseResult(id=key, suite="core", group="ward", size=2, grade=Grade(grade))
        for key, grade in grades.items()
    ]
    usual = {"fixtures": {"core": "hash"}, "suite_sizes": {"core": 2}}
    return Run(
        name="p", started=f"2030-01-0{day}", level=Grade(level), cases=cases, **usual | fields
    )


def results(*runs):
    return collect((f"{i}.json", Matrix(runs=[one])) for i, one in enumerate(runs))


def test_runs_of_one_name_at_two_levels_both_count(tmp_path):
    def only(group, results):
        return results | {"cases": [c for c in results["cases"] if c["group"] == group]}

    for side, mistakes in (("old", ()), ("new", (TIES,))):
        (tmp_path / side / "deeper").mkdir(parents=True)
        saved(tmp_path / side / "deeper/WARD.JSON", only("ward", checked(*mistakes, started="1")))
        saved(tmp_path / side / "single.json", only("single", checked(level="valid", started="2")))
    done = run_cli("diff", tmp_path / "old", tmp_path / "new")
    broken = differing(only("ward", checked(TIES)))
    assert done.returncode == 1 and f"FAIL: {len(broken)} regressions" in done.stdout
    drawn = badge(build_grid(read_results([tmp_path / "new"])))
    assert RED in drawn and "exact (" in drawn and "valid (" in drawn


SKIPPED = {"not_run": [NotRun("b", "core", "ward")]}
TREES = {"labels_checked": False}


@pytest.mark.parametrize(
    ("runs", "outcome"),
    [
        ([run(a="exact", b="exact")], "CONFORMS"),
        ([run(a="exact")], "PARTIAL"),
        ([run(a="exact", b="exact", suite_sizes=msgspec.UNSET)], "PARTIAL"),
        ([run(a="exact", b="wrong"), run(2, a="exact")], "FAILS"),
        ([run(a="exact", b="wrong"), run(2, b="exact")], "CONFORMS"),
        ([run(a="valid"), run(2, "valid", b="valid")], "FAILS"),
        ([run(1, "valid", a="valid"), run(2, b="exact")], "CONFORMS"),
        ([run(a="exact", b="wrong"), run(2, a="exact", **SKIPPED)], "FAILS"),
        ([run(a="exact", b="exact"), run(2, a="exact", **SKIPPED)], "INCOMPLETE"),
        ([run(a="exact", **SKIPPED), run(2, a="exact")], "INCOMPLETE"),
        ([run(a="exact", **SKIPPED), run(2, b="exact")], "CONFORMS"),
        ([run(a="exact", b="exact"), run(2, stopped="no start")], "INCOMPLETE"),
        ([run(a="exact", b="exact", shard=(1, 2)), run(2, a="exact")], "INCOMPLETE"),
        ([run(a="exact", b="wrong"), run(2, a="exact", b="exact", **TREES)], "FAILS"),
        ([run(a="exact", b="wrong", **TREES), run(2, a="exact", b="exact")], "CONFORMS"),
        ([run(a="exact"), run(2, b="exact", fixtures={"core": "newer"})], "PARTIAL"),
        ([run(a="exact", b="undecided")], "UNDECIDED"),
        ([run(a="wrong", b="undecided")], "FAILS"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_outcome_of_several_runs_in_any_order(runs, outcome, step):
    read = results(*runs[::step])
    assert [entry.outcome for entry in read.current] == [Outcome[outcome]]
    drawn = badge(build_grid(read))
    assert (GREEN in drawn, RED in drawn) == (outcome == "CONFORMS", outcome == "FAILS")


def test_answers_of_an_older_version_do_not_replace_the_golden_ones():
    grid = build_grid(results(run(a="wrong"), run(2, a="exact", options=["--sklearn", "1.2"])))
    assert [(row.label, row.total.failing) for row in grid.rows] == [("p", 1), ("p as 1.2", 0)]


def test_a_verdict_says_what_it_covers(tmp_path):
    grid = build_grid(results(run(a="exact")))
    assert "1/1 exact, part of core" in badge(grid)
    assert verdict_line(grid.rows[0]).endswith("(covers 1 of 2 cases of core)")
    page = publish(read_results([saved(tmp_path / "r.json", checked())]), tmp_path)
    assert ">passes the part that was run<" in page.read_text(encoding="utf-8")


def test_released_results_know_their_coverage():
    (entry,) = read_results([ROOT / "tests/data/format-1/one-case.json"]).current
    assert str(entry.coverage) == "1 of 3,184 cases of core"


@pytest.mark.parametrize(
    ("was", "now", "level", "status", "movement"),
    [
        ("unsupported", "wrong", "exact", 1, "WORSE"),
        ("unsupported", "error", "exact", 1, "WORSE"),
        ("unsupported", "valid", "exact", 1, "WORSE"),
        ("unsupported", "valid", "valid", 0, "BETTER"),
        ("unsupported", "undecided", "valid", 2, "UNDECIDED"),
        ("wrong", "unsupported", "exact", 1, "WORSE"),
        ("wrong", "valid", "exact", 0, "BETTER"),
        ("wrong", "undecided", "valid", 0, "STILL_FAILS"),
        ("error", "wrong", "exact", 0, "STILL_FAILS"),
        ("error", "exact", "exact", 0, "BETTER"),
        ("exact", "undecided", "valid", 2, "UNDECIDED"),
        ("undecided", "undecided", "valid", 0, None),
        ("undecided", "wrong", "valid", 1, "WORSE"),
        ("undecided", "valid", "valid", 0, "BETTER"),
    ],
)
def test_a_baseline_and_a_diff_agree_on_what_is_worse(was, now, level, status, movement):
    old, new = run(1, level, a=was, b="exact"), run(2, level, a=now, b="exact")
    compared = diff(results(old), results(new))
    assert compared.exit_status == status
    assert [m.name for m in Movement if compared.count(m)] == [movement] * bool(movement)
    baseline = {case.key: case.grade for case in old.failures()}
    gated = GateResult(new, hold_against(new, baseline, Fixtures([], {}, None)))
    assert gated.exit_status == status
    assert bool(gated.assessment.improved) == (movement == "BETTER")


def test_an_undecided_case_is_neither_a_pass_nor_a_failure():
    def gated(**grades):
        return GateResult(run(**grades), hold_against(run(**grades), {}, Fixtures([], {}, None)))

    assert gated(a="wrong", b="undecided").exit_status == 1
    result = gated(a="exact", b="undecided")
    assert conclusion(result).startswith("COULD NOT JUDGE: 1 of 2 cases pass")
    root = ElementTree.fromstring(junit_xml(result))
    assert root.attrib == {
        "name": "lodestar-ref", "tests": "2", "failures": "0", "errors": "1", "time": "0"
    }  # fmt: skip
    assert all(element.get("time") for element in root.iter() if element.tag.startswith("test"))


def test_many_runs_take_little_more_memory_than_two(tmp_path):
    one = checked("heights-printed-to-6-digits")
    paths = [saved(tmp_path / f"{i}.json", one | {"started": f"{i:02}"}) for i in range(20)]

    def peak(paths):
        tracemalloc.start()
        try:
            read_results(paths)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(paths) < 2 * peak(paths[:2])
