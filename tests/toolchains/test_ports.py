"""Every real port has a green gate, which a one-line bug turns red."""

import shutil
from collections import Counter

import pytest
from ports_support import PORTS, built, gated, results_of
from support import ROOT, run_check

from conformance.results.baseline import read_baseline
from ports import measure
from ports.manifest import Port

pytestmark = pytest.mark.toolchain

LIBRARIES = ["scipy", "fastcluster", "r-hclust", "ml-hclust"]
BUGS = {
    "csharp": (
        "Clustering/Chain.cs",
        "distances[tip, i] < least",
        "distances[tip, i] < least * 0.999",
    ),
    "fastcluster": ("adapter.py", "dtype=np.float64", "dtype=np.float32"),
    "js-float32": ("clustering.mjs", "if (reach[j] < least)", "if (reach[j] <= least)"),
    "ml-confusion-matrix": ("adapter.js", "fromLabels(y_true, y_pred", "fromLabels(y_pred, y_true"),
    "ml-hclust": ("adapter.js", 'ward: "ward2"', 'ward: "ward"'),
    "ml-pca": ("adapter.js", "Math.sqrt(data.length - 1)", "Math.sqrt(data.length)"),
    "pypi-dbscan": ("adapter.py", 'request["min_samples"])', 'request["min_samples"] + 1)'),
    "r-dbscan": ("adapter.R", 'chebyshev = "maximum"', 'chebyshev = "manhattan"'),
    "r-glmnet": ("adapter.R", "standardize = FALSE", "standardize = TRUE"),
    "r-hclust": ("adapter.R", '"ward.D2"', '"ward.D"'),
    "r-kmeans": ("adapter.R", 'algorithm = "Lloyd"', 'algorithm = "MacQueen"'),
    "r-mclust": ("adapter.R", "bic = -bic(", "bic = bic("),
    "r-proc": ("adapter.R", 'direction = "<", quiet', 'direction = "auto", quiet'),
    "river": ("adapter.py", "metric.update(*sample)", "metric.update(*sample[:2])"),
    "scikitjs-splits": ("adapter.js", "randomState: random_state", "randomState: 1"),
    "scipy": ("adapter.py", '"l1": "cityblock"', '"l1": "euclidean"'),
    "statsmodels": ("adapter.py", "alphas / len(y)", "alphas"),
}


@pytest.mark.parametrize("name", PORTS)
def test_its_own_gate_is_green(name):
    status, run, summary = gated(name)
    assert (status, run["notes"]) == (0, ["read lodestar.toml"]), summary
    assert "--update-baseline" not in summary  # So every entry of its baseline still fails.


@pytest.mark.parametrize("name", [name for name in PORTS if PORTS[name].config.baseline])
def test_a_baseline_holds_only_faults_on_good_input(name):
    known = read_baseline(PORTS[name].folder / PORTS[name].config.baseline)
    assert set(known.values()) <= {"wrong", "error"}
    assert not [case_id for _, case_id in known if "/refuse/" in case_id]


@pytest.mark.parametrize("name", PORTS)
def test_a_one_line_bug_turns_it_red(name, tmp_path):
    port, (file, line, bug) = built(name), BUGS[name]
    folder = tmp_path / name
    shutil.copytree(
        port.folder, folder, ignore=shutil.ignore_patterns("node_modules", "bin", "obj")
    )
    source = (folder / file).read_text(encoding="utf-8")
    assert source.count(line) == 1
    (folder / file).write_text(source.replace(line, bug), encoding="utf-8")
    if (port.folder / "node_modules").exists():
        (folder / "node_modules").symlink_to(port.folder / "node_modules")
    else:
        Port(folder, port.config, port.setup).set_up()
    status, run, summary = run_check("--no-diagnose", "--fail-fast", cwd=folder)
    before = {case["id"]: case["grade"] for case in gated(name)[1]["cases"]}
    grades = {case["grade"] for case in run["cases"] if case["grade"] != before[case["id"]]}
    assert status == 1, summary
    assert grades - {"error"}  # It is the answers that give it away, and not a crash.


def test_a_right_port_in_float32_is_wrong_in_double_precision():
    status, run, _ = run_check(
        "--smoke", "--no-diagnose", "--", *PORTS["js-float32"].adapter, cwd=ROOT
    )
    assert (status, Counter(c["grade"] for c in run["cases"])["wrong"] > 10) == (1, True)


def good_input(name):
    return [case for case in results_of(name, "core") if "/refuse/" not in case["id"]]


def known_cause(case):
    request, answer = case["evidence"]["request"], case["evidence"]["answer"]
    if "not sorted" in answer.get("error", ""):
        return "unsorted heights"
    if -1 in answer["labels"] and 0 in answer["distances"]:
        return "lost samples"
    if request.get("distance_threshold") in answer["distances"]:
        return "merge at the threshold"
    return case["id"]


def test_the_csharp_port_claims_exact_without_exception():
    run = gated("csharp")[1]
    assert (run["level"], run["levels"], run["excluded"]) == ("exact", {}, [])
    assert not PORTS["csharp"].config.baseline


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_library_answers_all_of_core(name):
    unanswered = [c for c in results_of(name, "core") if c["grade"] in ("error", "unsupported")]
    # R's hclust takes 1e300 for infinity, and its ward works on squares.
    assert bool(unanswered) == (name == "r-hclust")
    assert all(1e150 in case["evidence"]["answer"]["distances"] for case in unanswered)


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("scipy", set()),
        ("fastcluster", set()),
        ("r-hclust", {"merge at the threshold", "unsorted heights"}),
        ("ml-hclust", {"merge at the threshold", "lost samples"}),
    ],
)
def test_good_input_is_wrong_only_for_a_known_cause(name, causes):
    assert {known_cause(case) for case in good_input(name) if case["grade"] == "wrong"} == causes


@pytest.mark.usefixtures("plain_arithmetic")
@pytest.mark.parametrize(
    ("name", "linkages"),
    [
        ("scipy", {"ward", "complete", "average"}),
        ("fastcluster", {"complete"}),
        ("r-hclust", set()),
        ("ml-hclust", set()),
    ],
)
def test_core_and_fresh_data_agree_on_which_linkages_are_faithful(name, linkages, monkeypatch):
    monkeypatch.chdir(ROOT)
    fresh = measure.judge_trees(built(name), measure.tied_cases())
    assert {result.grade for result in fresh} <= {"exact", "close", "equivalent", "valid"}
    identical = Counter(result.group for result in fresh if result.checks.children)
    assert {group for group, count in identical.items() if count == measure.DATASETS} == linkages
    departing = {c["group"] for c in good_input(name) if not c.get("checks", {}).get("children")}
    assert set(measure.LINKAGES) - departing == linkages


def test_the_diagnosis_finds_what_the_source_of_ml_hclust_does():
    _, run, _ = run_check("--linkage", "average", "--", *built("ml-hclust").adapter, cwd=ROOT)
    causes = {one["stage"]: one["cause"] for one in run["diagnoses"]}
    assert "first nearest pair of the lower triangle" in causes["search"]
    assert "front of the list" in causes["search"]
    assert "post-order" in causes["order"]
    assert "weights first" in causes["update"]
    assert {one["stage"] for one in run["stages"]}.isdisjoint({"distances", "printing"})
