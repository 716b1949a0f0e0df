import csv
import io
import json
import logging
import os
import re
from queue import SimpleQueue
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn import cluster, metrics
from sklearn.datasets import load_iris
from support import run_cli
from typer.main import get_command
from typer.testing import CliRunner

from conformance.cases.store import load_fixtures
from conformance.commands import app
from conformance.commands.fit import ALGORITHMS, PARAMETER
from conformance.errors import CannotJudgeError
from conformance.operations import FAMILIES, judge
from conformance.own_data import progress
from conformance.own_data.counts import silhouettes
from conformance.own_data.fitting import algorithm_named
from conformance.protocol.fitting import Data, changed_cluster
from conformance.protocol.verdicts import Grade
from conformance.standalone import scikit

IRIS = load_iris(as_frame=True)
OPTIONS = {
    "agglomerative": "--n-clusters 3",
    "dbscan": "--eps 0.55",
    "k-means": "--n-clusters 3 --k-means-algorithm elkan",
    "mini-batch-k-means": "--n-clusters 3 --batch-size 40",
    "spectral": "--n-clusters 3 --gamma 0.5",
    "mixture": "--n-components 3 --covariance-type diag",
    "pca": "--n-components 0.95 --whiten",
    "neighbors": "--n-neighbors 3 --mode distance",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    IRIS.frame.to_csv("iris.csv", index=False)

    def run(options, table=None):
        if table is not None:
            np.savetxt("table.csv", table, delimiter=";", header="x;y", comments="", fmt="%.17g")
        file = "iris.csv --class-column target" if table is None else "table.csv"
        return CliRunner().invoke(app, f"fit {file} {options}".split(), catch_exceptions=False)

    return run


def test_the_command_offers_every_algorithm_and_just_their_options():
    fits = {name: fit for family in FAMILIES for name, fit in family.fits.items()}
    assert set(fits) == set(OPTIONS) == set(re.split(", | or ", ALGORITHMS.rstrip(".")))
    declared = get_command(app).commands["fit"].params
    marked = {one.name for one in declared if one.rich_help_panel == PARAMETER}
    assert marked == {option for fit in fits.values() for option in fit.options}


@pytest.mark.parametrize("name", OPTIONS)
def test_each_algorithm_draws_and_saves_a_case_that_is_fair_and_can_fail(run, tmp_path, name):
    outputs = "--reorderings 2 --plot p.svg --save cases --labels -"
    done = run(f"--algorithm {name} {OPTIONS[name]} {outputs}")
    assert "4 features" in done.stderr
    assert "not compared" not in done.stderr
    assert len(list(csv.DictReader(io.StringIO(done.stdout)))) == 150
    assert len(ElementTree.parse("p.svg").findall(".//{*}circle/{*}title")) == 150
    (case,) = load_fixtures(tmp_path / "cases").cases
    assert judge(case, scikit.answer(case.request)).grade.at_least(Grade.VALID)
    backwards = scikit.answer(case.request | {"samples": case.request["samples"][::-1]})
    assert not judge(case, backwards).grade.at_least(Grade.VALID)


@pytest.mark.parametrize("name", OPTIONS)
def test_a_thousand_rows_wait_for_no_compiler_or_heavy_library(tmp_path, name):
    np.save(tmp_path / "rows.npy", np.random.default_rng(0).normal(size=(1000, 4)))
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    words = f"fit rows.npy --algorithm {name} {OPTIONS[name]}".split()
    done = run_cli(*words, cwd=tmp_path, env=env)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "numpy" in imported
    assert not imported & {"sklearn", "pandas"}
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--algorithm birch", "takes agglomerative, dbscan"),
        ("--n-clusters 2 --eps 1", "--eps does not apply to agglomerative"),
        ("--algorithm dbscan --n-clusters 2", "which takes --eps, --min-samples"),
        ("--algorithm pca --dendrogram t.svg", "--dendrogram does not apply"),
        ("--algorithm k-means --metric cosine", "--metric does not apply"),
        ("--algorithm KMeans --n-clusters 2.5", "--n-clusters: Expected `int`"),
        ("--n-clusters two", "n_clusters|n-clusters"),
        ("--algorithm spectral --assign-labels cluster_qr --n-init 3", "n_init does not apply"),
        ("--algorithm neighbors", "give --n-neighbors"),
        ("--n-clusters 2-5 --save cases", "--save needs one count"),
        ("--n-clusters 5-2", "a range holds"),
        ("--n-clusters 140-160", "more than the 150 samples"),
        ("--n-clusters 2 --plot iris.csv", "a path of its own"),
        ("--n-clusters 2 --sheet one", "only to an .xlsx"),
    ],
)
def test_what_does_not_apply_is_refused(run, options, message):
    with pytest.raises(CannotJudgeError, match=message):
        run(options)


def test_spectral_clustering_refuses_what_it_cannot_hold():
    data = Data(np.zeros((10_001, 1)), [], None, ["x"], [])
    with pytest.raises(ValueError, match="at most 10,000"):
        algorithm_named("spectral")(data, {})


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("agglomerative", cluster.AgglomerativeClustering),
        ("k-means", lambda k: cluster.KMeans(k, random_state=0)),
    ],
)
def test_a_range_has_scikit_learns_scores_and_an_elbow(run, name, model):
    lines = run(f"--algorithm {name} --n-clusters 2-4 --plot p.svg").stdout.splitlines()
    table = [line.split() for line in lines[-6:-2]]
    assert table[0] == ["clusters", "silhouette", "inertia", "ARI", "NMI"]
    for k, *scores in np.array(table[1:], float):
        labels = model(int(k)).fit_predict(IRIS.data)
        wanted = [
            metrics.silhouette_score(IRIS.data, labels),
            ((IRIS.data - IRIS.data.groupby(labels).transform("mean")) ** 2).sum().sum(),
            metrics.adjusted_rand_score(IRIS.target, labels),
            metrics.normalized_mutual_info_score(IRIS.target, labels),
        ]
        assert scores == pytest.approx(wanted, abs=1e-3)
    assert lines[-1] == "Highest silhouette: 2"
    assert len(ElementTree.parse("p.svg").findall("{*}polyline")) == 4


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine", "precomputed"])
def test_silhouettes_at_once_are_scikit_learns(metric):
    draws = np.random.default_rng(0)
    samples = draws.integers(1, 5, (30, 2)).astype(float)
    samples = metrics.pairwise_distances(samples) if metric == "precomputed" else samples
    labelings = [2 * draws.integers(k, size=30) for k in (2, 5, 25)]
    wanted = [metrics.silhouette_score(samples, one, metric=metric) for one in labelings]
    assert silhouettes(samples, labelings, metric) == pytest.approx(wanted, abs=1e-7)


def test_only_the_contested_border_row_changes_cluster(run):
    table = [[x, 0] for x in (0, 1, 2, 4, 7, 10, 12, 13, 14)]
    done = run("--algorithm dbscan --eps 3 --min-samples 4 --changed-rows -", table)
    assert "Ties: 1 of" in done.stderr
    assert [row["row"] for row in csv.DictReader(io.StringIO(done.stdout))] == ["6"]
    assert "Warning" not in run("--algorithm dbscan --eps 3 --min-samples 4 --json -", table).stderr


def test_renumbering_changes_no_row_but_becoming_noise_does():
    before = np.array([0, 0, 0, 1, 1, -1, 2])
    assert not changed_cluster(before, np.array([2, 2, 2, 0, 0, -1, 1])).any()
    after = np.array([1, 1, 0, 0, 0, -1, -1])
    assert np.flatnonzero(changed_cluster(before, after)).tolist() == [2, 6]


def test_a_distance_that_rounding_puts_beyond_eps_fails_no_port(run, tmp_path):
    options = "--algorithm dbscan --min-samples 2 --no-cross-check --save {0}.json --eps {0}"
    table = [[0.7, 0], [0.8, 0], [5, 0]]
    assert "Warning: rounding decides" in run(options.format(0.1), table).stdout
    assert "Warning" not in run(options.format(0.09), table).stdout
    joined = {"labels": [0, 0, -1], "core_sample_indices": [0, 1]}
    tied, clear = (load_fixtures(tmp_path / f"{eps}.json").cases[0] for eps in (0.1, 0.09))
    assert "rounding decides" in tied.note
    assert [judge(case, joined).grade for case in (tied, clear)] == [Grade.UNDECIDED, Grade.WRONG]


@pytest.mark.parametrize(
    ("options", "ties"),
    [
        ("pca", "2 of 2 components with the variance of another"),
        ("spectral --n-clusters 2", "which is a tie"),
        ("mixture --n-components 2 --n-init 5", "0 of 4 rows as likely"),
    ],
)
def test_a_square_has_no_one_answer_and_its_case_says_so(run, options, ties):
    done = run(f"--algorithm {options} --json - --no-cross-check", [[5, 5], [7, 5], [7, 7], [5, 7]])
    assert ties in done.stderr
    assert "a faithful port can give" in json.loads(done.stdout)["note"]


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_a_variance_beyond_a_double_is_refused(run, scale):
    with pytest.raises(CannotJudgeError, match="rescale"):
        run("--algorithm pca", scale * np.array([[1, 5], [7, 3], [4, 4]]))


def test_a_long_run_says_its_step_and_announces_compiling_once(monkeypatch):
    monkeypatch.setattr(progress, "FIRST_SECONDS", 0)
    monkeypatch.setattr(progress, "EVERY_SECONDS", 0.001)
    said, lines = SimpleQueue(), []
    with progress.progress(said.put) as step:
        for _ in range(2):
            logging.getLogger("lodestar_ref.compiler").info("Compiling")
        step("fitting")
        while not lines or not lines[-1].endswith(" s: fitting"):
            lines.append(said.get(timeout=60))
    assert lines.count("Compiling") == 1
