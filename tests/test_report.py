"""`report`: what its files say. tests/toolchains/test_browser.py drives the page."""

import csv
import json
import random
import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from results_support import HOSTILE, checked, differing, hostile, saved, unpacked
from support import run_cli

from conformance.errors import CannotJudgeError
from conformance.reports.publish import publish
from conformance.results.reading import read_results

TIES = "chain-ignores-predecessor"


@pytest.fixture
def report(tmp_path):
    def run(*results):
        paths = [saved(tmp_path / f"run-{i}.json", one) for i, one in enumerate(results, 1)]
        out = publish(read_results(paths), tmp_path / "out").parent
        return {path.name: path.read_text(encoding="utf-8") for path in out.iterdir()}

    return run


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def shard(results, i, n):
    return results | {"shard": [i, n], "cases": results["cases"][i - 1 :: n]}


def test_the_command_writes_every_file(tmp_path):
    done = run_cli("report", saved(tmp_path / "r.json", checked(TIES)), "--out", tmp_path / "out")
    assert done.returncode == 0
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names == {"index.html", "report.md", "report.csv", "differences.csv", "badge.svg"}


def test_each_check_is_counted_apart(report):
    results = checked("labels-by-first-appearance")
    files = report(results)
    for row in rows(files["report.csv"]):
        count = str(sum(case["group"] == row["linkage"] for case in differing(results)))
        checks = [row[f"{name}_differing"] for name in ("children", "distances", "labels", "ari")]
        assert checks == ["0", "0", count, "0"] and count != "0"
    assert [r["id"] for r in rows(files["differences.csv"])] == [
        c["id"] for c in differing(results)
    ]


def test_an_answerless_case_passes_no_check(report):
    results = checked()
    results["cases"] = [results["cases"][0] | {"grade": "error", "checks": {}}]
    files = report(results)
    (row,) = rows(files["report.csv"])
    assert row["children_differing"] == row["ari_differing"] == row["failing"] == "1"
    assert "0/1 exact" in files["badge.svg"]


def test_unchecked_labels_are_not_shown_as_passed(report):
    files = report(checked(options=("--no-labels",)))
    assert {row["labels_differing"] for row in rows(files["report.csv"])} == {""}
    assert "labels not checked" in files["report.md"] and "trees only" in files["badge.svg"]


def test_shards_make_the_whole_run_in_any_order(report):
    results = checked(TIES)
    parts = [shard(results, i, 3) for i in (3, 1, 2, 1)]
    assert report(*parts)["report.md"] == report(results)["report.md"]


def test_a_missing_shard_is_never_a_pass(report):
    files = report(shard(checked(), 1, 3), shard(checked(), 3, 3))
    assert "1 shard missing" in files["report.md"] and "partly run)" in files["report.md"]
    assert "incomplete" in files["badge.svg"] and ">incomplete<" in files["index.html"]


def test_shards_of_other_fixtures_are_not_merged(report):
    other = checked(fixtures={"core": "other"})
    assert "1 shard missing" in report(shard(checked(), 1, 2), shard(other, 2, 2))["report.md"]


def test_a_trend_names_the_run_where_a_regression_began(report):
    days = {3: [TIES], 1: [], 4: [TIES], 2: []}
    files = report(*(checked(*mistakes, started=f"2030-01-0{d}") for d, mistakes in days.items()))
    count = len(differing(checked(TIES)))
    assert re.findall(r"(\d+) cases got worse in (\S+json)", files["report.md"]) == [
        (str(count), "run-1.json")
    ]
    assert f"port has regressed: {count} cases got worse in run-1.json" in files["index.html"]


def test_platforms_stand_side_by_side(report):
    page = report(checked(platform="One"), checked(TIES, platform="Other"))["index.html"]
    section = page.split('id="platforms"')[1].split("</section>")[0]
    assert re.findall(r"<h3>(\w+)", section) == ["One", "Other"]


def test_hostile_text_stays_text(report):
    files = report(hostile(checked(TIES)))
    assert not any("\x1b" in text for text in files.values())
    assert "<img" not in files["index.html"] + str(unpacked(files["index.html"], "panels"))
    rendered = MarkdownIt().enable("table").render(files["report.md"])
    assert "&lt;img" in rendered and not re.search("<(img|b|a|code)[ >]", rendered)
    for name in ("report.csv", "differences.csv"):
        cells = [cell for row in rows(files[name]) for cell in row.values()]
        assert any(cell.startswith(f"'{HOSTILE[:10]}") for cell in cells)
        assert not any(cell.startswith(("=", "+", "@")) for cell in cells)
    assert ElementTree.fromstring(files["badge.svg"]).tag.endswith("svg")


def test_the_page_stays_under_five_megabytes_whatever_an_adapter_prints(report):
    results, noise = checked(TIES), random.Random(0)
    case = differing(results)[0]
    results["cases"] = [
        case | {"id": str(i), "stderr": noise.randbytes(1000).hex()} for i in range(5000)
    ]
    instructive = case | {"id": "the only one of its cause", "reason": "rare", "stderr": "kept"}
    results["cases"].append(instructive)
    page = report(results)["index.html"]
    assert 4_500_000 < len(page.encode()) < 5_000_000
    details = unpacked(page, "details")
    kept = sum(isinstance(item, int) for item in details)
    assert f"has the data of {kept:,} of its 5,001 differences" in page
    assert any('"stderr":"kept"' in str(item) for item in details)


def test_bad_input_does_not_lower_the_level_met_on_good_input(report):
    results = checked("labels-by-first-appearance")
    missed = results["cases"][0] | {"id": "mine", "grade": "wrong", "bad_input": True, "checks": {}}
    missed.pop("evidence", None)
    results["cases"].append(missed)
    line = next(line for line in report(results)["report.md"].splitlines() if "| port | A" in line)
    assert "| equivalent (" in line and line.endswith("| 1 missed |")


def test_what_was_excluded_is_counted_everywhere(report):
    results = checked()
    left_out = [{k: case[k] for k in ("id", "suite", "group")} for case in results["cases"][:3]]
    excluded = [{"reason": "no such cut", "patterns": ["x"], "cases": left_out}]
    files = report(results | {"cases": results["cases"][3:], "excluded": excluded})
    assert all("3 excluded" in files[name] for name in ("index.html", "report.md", "badge.svg"))
    assert "no such cut" in files["report.md"]
    assert "no such cut" in unpacked(files["index.html"], "panels")[0][""]
    assert sum(int(row["excluded"]) for row in rows(files["report.csv"])) == 3


def test_the_lead_names_the_ports_that_conform(report):
    whole = {"suite_sizes": {"core": len(checked()["cases"])}}
    files = report(checked(name="good", **whole), checked(TIES, name="bad", **whole))
    for name in ("index.html", "report.md"):
        assert re.search(r"1 of 2 ports conforms\\?: good \(exact on core\)\.", files[name])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "damaged or of another kind"),
        ('{"name": "port", "cases": [', "damaged or of another kind"),
        ('{"known_failures": {}}', "damaged or of another kind"),
        ("[]", "damaged or of another kind"),
        ('{"runs": []}', "holds no run"),
        ('{"format": 99, "runs": 1}', "upgrade lodestar-ref"),
        (json.dumps({"name": "p", "cases": [], "shard": [3, 2]}), "no shard 3/2"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_written(tmp_path, content, message):
    (tmp_path / "bad.json").write_text(content, encoding="utf-8")
    done = run_cli("report", "bad.json", cwd=tmp_path)
    assert done.returncode == 2
    assert "bad.json" in done.stderr and message in done.stderr
    assert not (tmp_path / "lodestar-report").exists()


def test_damaged_evidence_is_named(report):
    results = checked(TIES)
    del differing(results)[0]["evidence"]["expected"]["distances"]
    with pytest.raises(CannotJudgeError, match=re.escape(differing(results)[0]["id"])):
        report(results)
