"""`docs` and `--help`: what a newcomer reads without a checkout."""

import re

import pytest
from support import ROOT, mistaken, run_cli

from conformance.manual import passage
from conformance.operations import FAMILIES


def test_help_lists_the_commands_whole_and_in_the_order_of_use():
    commands = run_cli("-h").stdout.split("Commands:\n")[1].split("\n\n")[0].splitlines()
    assert [line.split()[0] for line in commands[:4]] == ["docs", "init", "check", "explain"]
    assert [line for line in commands if line.endswith("...")] == []


def test_a_failing_gate_says_how_to_read_the_rule_and_gives_each_fix_once():
    port = mistaken("shuffled-fold-not-sorted")
    summary = run_cli("check", "--suite", "splits", "--id", "k_fold/*", "--", *port).stdout
    assert summary.lower().count("sort each fold") == 1
    section = run_cli("docs", re.search(r"lodestar-ref docs (\S+)", summary)[1]).stdout
    assert re.findall(r"^## .*", section, re.MULTILINE) == ["## Shuffling"]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.title)
def test_stages_suites_and_operations_lead_to_the_specification(family):
    page = (ROOT / "docs" / family.spec).read_text(encoding="utf-8").rstrip()
    assert {passage(one.name) for one in (*family.suites, *family.operations)} == {page}
    assert all(passage(f"docs/{stage.section}").startswith("##") for stage in family.stages)


def test_a_section_holds_its_subsections():
    assert "### Runs" in passage("k-means#seeding")


def test_the_pages_are_listed():
    assert re.search(r"spec-dbscan +Specification: DBSCAN", run_cli("docs").stdout)


@pytest.mark.parametrize(
    ("address", "message"), [("../README.md", "lists the pages"), ("spec#cut", "the-cut")]
)
def test_a_wrong_address_is_told_the_right_ones(address, message):
    done = run_cli("docs", address)
    assert (done.returncode, message in done.stderr) == (2, True)
