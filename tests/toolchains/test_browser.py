"""The report as a reader uses it, opened from a file in real Chromium."""

import re
from itertools import pairwise

import pytest
from browser_support import (
    ON_TOP,
    SENTENCES,
    SMALLEST_TEXT,
    TIES,
    link,
    opened,
    sample_report,
    sample_runs,
    trend_report,
    visits,
)
from results_support import HOSTILE, checked, differing, hostile, saved
from support import ROOT

from conformance.matrix.pins import PINS
from conformance.operations import FAMILIES
from conformance.reports.publish import publish
from conformance.results.reading import read_results
from ports.manifest import load_ports

pytestmark = pytest.mark.toolchain

CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => channels(colour).slice(0, 3).map((v) => v / 255)
    .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body *:not(script)")]
    .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
    .map((e) => light(getComputedStyle(e).color) / light(behind(e)))
    .map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture(scope="module")
def browser():
    from reports.browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    with visits(browser) as visit:
        yield visit


@pytest.fixture
def runs():
    return sample_runs()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return sample_report(tmp_path_factory.mktemp("report"))


def listed(page):
    return page.locator("#list code").all_text_contents()


def test_a_case_and_its_list_survive_a_new_tab_back_and_reload(visit, report):
    page = visit(report, "#runs=all")
    page.fill("[name=q]", "scipy")
    page.select_option("[name=grade]", "valid")
    filtered = page.inner_text("#count"), listed(page)
    page.locator("#list a").nth(1).click()
    assert opened(page).locator("h2").inner_text() == filtered[1][1]
    other = visit(report, page.evaluate("location.hash"))
    assert opened(other).locator("h2").inner_text() == filtered[1][1]
    assert listed(other) == filtered[1]
    page.evaluate("history.back()")
    page.wait_for_selector("dialog", state="hidden")
    page.reload()
    page.wait_for_selector("body[data-ready]")
    assert (page.inner_text("#count"), listed(page)) == filtered
    assert page.input_value("[name=q]") == "scipy"


def test_a_link_to_a_case_that_does_not_differ_says_so(visit, report):
    assert "no such difference" in opened(visit(report, link("scipy", "none"))).inner_text()
    assert visit(report, link("nobody", "none")).is_visible("#unknown")


@pytest.mark.parametrize("width", [390, 1280])
def test_one_tab_reaches_a_copy_button_in_view(visit, report, width):
    page = visit(report, link("my port", "offset+24"), width=width, height=600)
    opened(page)
    page.keyboard.press("Tab")
    assert page.inner_text(":focus") == "Copy"
    assert page.locator(":focus").evaluate(ON_TOP) and page.locator("#command").evaluate(ON_TOP)
    page.keyboard.press("Enter")
    page.wait_for_selector("#copy:text('Copied')")
    command = page.inner_text("#command")
    page.keyboard.press("Escape")
    page.focus("[name=q]")
    page.keyboard.press("ControlOrMeta+v")
    assert page.input_value("[name=q]") == command == "lodestar-ref explain offset+24"


def test_each_count_leads_to_just_its_cases(visit, report, runs):
    page = visit(report)
    page.locator("tr:has(th a:text-is('scipy')) .cell").click()
    counts = page.locator("[data-suite=core] [data-group=ward] a", has_text=re.compile(r"\d"))
    counts.first.wait_for()
    assert counts.count() == 3
    for count in counts.all():
        wanted = count.inner_text().split()[0]
        count.click()
        page.wait_for_selector(f"#count:text-matches('^{wanted} of')")
    missed = [case.id for case in runs[0].failures() if "error" in case.evidence.expected]
    assert sorted(listed(page)) == sorted(missed)


@pytest.mark.parametrize(("case", "sentence"), SENTENCES.items())
def test_the_highlighted_sentence_is_about_what_earned_the_grade(visit, report, case, sentence):
    viewer = opened(visit(report, link("ml-hclust", case)))
    assert sentence in viewer.locator(".departure").inner_text()
    assert "nearest" not in viewer.inner_text()


def test_a_list_leads_with_one_good_example_of_each_cause(visit, report, runs):
    cases = {case.id: case for case in runs[0].failures()}
    reasons = {case.reason for case in cases.values() if not case.must_be_refused}
    first = [cases[case_id] for case_id in listed(visit(report, "#run=scipy"))[: len(reasons)]]
    assert {case.reason for case in first} == reasons and len(reasons) > 1
    for case in first:
        assert 4 <= case.size <= 12 and len(set(case.evidence.expected["distances"])) > 1


def test_search_finds_a_port_a_version_and_several_words(visit, report, runs):
    page = visit(report, "#runs=all")
    valid = sum((c.group, c.grade) == ("ward", "valid") for run in runs for c in run.cases)
    wanted = {"scipy": len(runs[0].failures()), "1.2": len(runs[-1].cases), "ward valid": valid}
    wanted["1.1"] = wanted["1.2"]  # And not 1.10.
    for words, count in wanted.items():
        page.fill("[name=q]", words)
        assert count and page.inner_text("#count").startswith(f"{count:,} of "), words


@pytest.mark.parametrize("width", [390, 900, 1280])
def test_nothing_is_off_screen_hidden_or_tiny(visit, report, width):
    page = visit(report, width=width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(SMALLEST_TEXT) >= 10
    version = page.locator("[data-kind=sklearn]").first
    edges = version.locator(".cell, .total").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().right)"
    )
    assert len(edges) == len(FAMILIES) + 1 and all(0 < edge <= width for edge in edges)
    for _ in range(12):
        page.keyboard.press("Tab")
        assert page.locator(":focus").evaluate(ON_TOP)
        if page.inner_text(":focus") == "whole":
            break
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.wait_for_selector(".groups")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_on_a_phone_leaves_stay_apart_and_an_axis_has_two_ends(visit, report):
    page = visit(report, link("my port", "offset+24"), width=390)
    viewer = opened(page)
    leaves = viewer.get_by_role("img", name="Dendrogram").first.locator(".leaf")
    boxes = leaves.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    assert len(boxes) == 24 and page.evaluate(SMALLEST_TEXT) >= 10
    assert all(a["top"] + 12 <= b["top"] for a, b in pairwise(boxes))
    ends = viewer.get_by_role("img", name="Scatter").locator(".start, .end").all_text_contents()
    assert sorted(map(float, ends)) == [1e9, 1e9, 1e9 + 3, 1e9 + 5]


def test_only_a_click_outside_closes_the_viewer_and_the_page_stays_put(visit, report):
    page = visit(report, "#run=scipy")
    page.locator("#list a").nth(12).dblclick(position={"x": 8, "y": 8}, delay=150)
    box, behind = opened(page).bounding_box(), page.evaluate("scrollY")
    page.mouse.move(box["x"] + 100, box["y"] + 150)
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    for x in (5, 600):
        page.mouse.move(x, 400)
        page.mouse.wheel(0, 5000)
    page.wait_for_function("() => document.querySelector('dialog').scrollTop > 0")
    assert page.is_visible("dialog") and page.evaluate("scrollY") == behind
    page.mouse.click(5, 300)
    page.wait_for_selector("dialog", state="hidden")
    assert page.evaluate("scrollY") == behind


def test_a_trend_tells_its_files_apart_and_links_its_cases(visit, tmp_path):
    page = visit(trend_report(tmp_path))
    page.click(".lead .regression a")
    trend = page.inner_text("#trend")
    assert re.findall(r"\w+/results.json|\d\d:00 UTC", trend) == [
        *("old/results.json", "08:00 UTC", "new/results.json", "09:00 UTC")
    ]
    assert f"{len(differing(checked(TIES)))} not yet mended" in trend
    page.click("#trend a")
    assert opened(page).get_by_role("img", name="Dendrogram").count() == 2


def test_a_witness_that_is_too_large_says_so(visit, report):
    page = visit(report)
    page.click("#changes summary")
    page.click("#changes a")
    assert "too large to show: it has 2,000 samples" in opened(page).inner_text()


def test_terms_are_explained_where_they_appear(visit, report, runs):
    case = next(case for case in runs[-1].cases if "ulp" in case.reason)
    terms = opened(visit(report, link(runs[-1].name, case.id))).locator(".terms dt")
    assert {"ulp", "recorded", f"suite {case.suite}"} <= set(terms.all_text_contents())


def test_hostile_text_stays_text_even_without_the_security_policy(visit, tmp_path):
    path = publish(read_results([saved(tmp_path / "r.json", hostile(checked(TIES)))]), tmp_path)
    path.write_text(re.sub("<meta http-equiv.*", "", path.read_text("utf-8"), count=1), "utf-8")
    page = visit(path)
    page.locator(".overview th a").click()
    page.locator("#panel .cell").click()
    page.wait_for_selector(".groups")
    page.locator("#list a").first.click()
    assert HOSTILE[:-5] in opened(page).locator("pre").inner_text()
    assert page.locator("#hit, img").count() == 0
    assert page.evaluate("window.hit") is None


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out(visit, report, scheme):
    page = visit(report, "#run=scipy&family=agglomerative", color_scheme=scheme)
    assert page.evaluate(CONTRAST) >= 4.5


def test_the_published_report_has_every_family_version_and_port(visit):
    path = ROOT / "reports/index.html"
    assert path.stat().st_size < 5_000_000
    page = visit(path)
    assert page.locator("[data-kind=sklearn]").count() == len(PINS) + 1
    assert page.locator("[data-kind=port] th a").all_text_contents() == list(load_ports())
    assert page.locator("[data-kind=reference] .cell").count() == len(FAMILIES)
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
