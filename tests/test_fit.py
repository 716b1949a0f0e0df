import json
import os
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler
from support import CLI, REFERENCE, run_cli

from conformance.cases.store import load_fixtures
from conformance.errors import CannotJudgeError
from conformance.own_data.analysis import Analysis
from conformance.own_data.fitting import algorithm_named
from conformance.own_data.saving import save_case
from conformance.protocol.fitting import Data
from conformance.standalone import probe, scikit

LINE = [[0], [1], [5], [6], [20]]


@pytest.fixture
def run(tmp_path):
    (tmp_path / "line.csv").write_text("name,x\na,0\nb,1\n=c,5\nd,6\ne,20\n", encoding="utf-8")
    return lambda options, **more: run_cli(
        "fit", "line.csv", *options.split(), cwd=tmp_path, **more
    )


def fit(samples=LINE, names=None, linkage="ward", n_clusters=2, **settings):
    data = Data(np.array(samples, float), list(range(1, len(samples) + 1)), names, ["x"], [])
    given = {"linkage": linkage, "n_clusters": n_clusters, **settings}
    return Analysis("data", algorithm_named("agglomerative")(data, given))


def case(**settings):
    return fit(**settings).case(cross_check=False)[0]


def test_json_is_one_case_that_scikit_learn_confirms(run, plain_arithmetic):
    done = run("--linkage ward --n-clusters 2 --json -")
    printed = json.loads(done.stdout)
    assert '"samples":[[0],[1],[5],[6],[20]]' in done.stdout
    assert printed["expected"] == scikit.answer(printed["request"])
    assert "same answer to the bit" in printed["source"]
    assert "row 1 is the header" in done.stderr


def test_a_small_file_waits_for_no_heavy_library(run):
    done = run("--n-clusters 2", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"numba", "sklearn", "pandas", "scipy"}


def test_labels_are_a_table_in_which_names_stay_text(run):
    done = run("--distance-threshold 8 --labels -")
    assert done.stdout == "row,name,label\n2,a,0\n3,b,0\n4,'=c,0\n5,d,0\n6,e,1\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "exactly one of --n-clusters"),
        ("--n-clusters 9", "more than the 5 samples"),
        ("--n-clusters 2 --neighbors 5", "1 to 4 neighbours"),
        ("--n-clusters 2 --linkage single --metric cosine", "row 2 is all zeros"),
        ("--n-clusters 2 --labels line.csv", "a path of its own"),
        ("--n-clusters 2 --dendrogram tree.png", "tree.svg"),
    ],
)
def test_bad_options_exit_2_with_the_cause(run, options, message):
    done = run(options)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_cases_saved_at_once_are_all_replayed_by_check(run, tmp_path):
    command = [*CLI, "fit", "line.csv", "--no-cross-check", "--save", "own.jsonl", "--n-clusters"]
    fits = [subprocess.Popen([*command, k], cwd=tmp_path, stdout=subprocess.DEVNULL) for k in "123"]
    assert [process.wait() for process in fits] == [0, 0, 0]
    done = run_cli("check", "--fixtures", "own.jsonl", "--", *REFERENCE, cwd=tmp_path)
    assert done.returncode == 0
    assert "3 of 3" in done.stdout


@pytest.mark.parametrize("name", ["folder", "own.jsonl", "own.jsonl.gz"])
def test_saving_keeps_what_is_there_and_repeats_nothing(tmp_path, name):
    cases = [case(), case(n_clusters=3), case(samples=LINE[::-1])]
    for each in cases * 2:
        save_case(each, tmp_path / name)
    held = load_fixtures(tmp_path / name).cases
    assert sorted(held, key=lambda c: c.id) == sorted(cases, key=lambda c: c.id)


@pytest.mark.parametrize("name", ["one.json", "damaged.jsonl", "notes.txt"])
def test_saving_never_replaces_a_file(tmp_path, name):
    save_case(case(), tmp_path / "one.json")
    path = tmp_path / name
    if not path.exists():
        path.write_bytes(b"precious")
    before = path.read_bytes()
    with pytest.raises(CannotJudgeError, match=name):
        save_case(case(n_clusters=3), path)
    assert path.read_bytes() == before


def test_a_scaled_graph_case_stands_alone_with_a_tolerance_and_a_warning(run):
    done = run("--n-clusters 2 --standardize --neighbors 1 --json - --no-cross-check")
    printed = json.loads(done.stdout)
    np.testing.assert_allclose(printed["request"]["samples"], StandardScaler().fit_transform(LINE))
    assert printed["request"]["connectivity"] == [[0, 1], [1, 0], [2, 3], [3, 2], [4, 3]]
    assert printed["tolerance"]["relative"] == 1e-9
    assert "not compared with scikit-learn" in printed["source"]
    assert "--level valid" in done.stderr
    assert case(neighbors=1).tolerance is None


def test_a_graph_with_many_clusters_still_gives_the_whole_tree():
    made = fit([[i * i] for i in range(110)], n_clusters=100, neighbors=2).case(True)[0]
    assert len(made.expected["children"]) == 109


def test_only_a_fused_build_may_differ_from_the_reference(monkeypatch):
    result, build = fit(), probe.describe()
    nudged = result.fit.tree | {
        "distances": np.nextafter(result.fit.tree["distances"], 99).tolist()
    }
    monkeypatch.setattr(scikit, "answer", lambda request: nudged)
    monkeypatch.setattr(probe, "describe", lambda: build | {"fused": ["ward update"]})
    made, _ = result.case(True)
    assert made.expected == result.fit.tree
    assert "fuses its arithmetic" in made.source
    monkeypatch.setattr(probe, "describe", lambda: build | {"fused": []})
    with pytest.raises(CannotJudgeError, match="does not confirm"):
        result.case(True)


def texts(result):
    root = ElementTree.fromstring(result.dendrogram())
    return [element.text or "" for element in root.findall(".//{*}text")]


def test_names_stay_text_in_the_dendrogram():
    names = ["<b>&amp;", "$x$", "bell\a", "d", "e"]
    assert {"<b>&amp;", "$x$", "bell\\x07"} <= set(texts(fit(names=names)))


def test_a_deep_tree_is_truncated_and_every_sample_counted():
    drawn = texts(fit([[i * i] for i in range(1500)], linkage="single"))
    assert "1,451 samples" in drawn
    assert sum(text.startswith("row ") for text in drawn) == 49


def test_a_tree_of_zero_height_is_drawn():
    assert "row 3" in texts(fit([[1], [1], [1]]))


def test_saving_needs_no_writable_home(run, tmp_path):
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "line.csv"))
    done = run("--n-clusters 2 --no-cross-check --save cases", env=os.environ | nowhere)
    assert done.returncode == 0, done.stderr
    assert len(load_fixtures(tmp_path / "cases").cases) == 1
