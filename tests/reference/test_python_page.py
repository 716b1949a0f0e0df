"""docs/python.md names all that the package offers, and all that it leaves out."""

import re
import tomllib
from pathlib import Path

import lodestar_ref

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/python.md").read_text("utf-8")


def section(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def test_the_table_lists_every_export():
    rows = "".join(line for line in PAGE.partition("\n## ")[0].splitlines() if line.startswith("|"))
    in_folders, results = {"dbscan.dbscan", "k_means.k_means"}, {"Clustering", "Tree"}
    assert set(re.findall("`(.+?)`", rows)) == set(lodestar_ref.__all__) - results | in_folders


def test_what_is_left_out_is_what_scikit_learns_tests_are_excused_for():
    exclusions = (ROOT / "tests/toolchains/sklearn_suite/exclusions.toml").read_text("utf-8")
    causes = [c["why"] for c in tomllib.loads(exclusions)["cause"] if c["kind"] == "left out"]
    items = re.findall(r"^- (.*(?:\n  .*)*)", section("Left out on purpose"), re.MULTILINE)
    assert [" ".join(item.split()) for item in items] == causes
