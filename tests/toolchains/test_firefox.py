"""A reader's way through the report in real Firefox. test_browser.py looks closer, in Chromium."""

import shutil

import pytest
from browser_support import (
    ON_TOP,
    SENTENCES,
    SMALLEST_TEXT,
    link,
    sample_report,
    sample_runs,
    trend_report,
)

pytestmark = pytest.mark.toolchain

TAB, ENTER = "\ue004", "\ue007"


class Reader:
    def __init__(self, driver, report):
        self.driver, self.report, self.run = driver, report, driver.execute_script

    def visit(self, address="", width=1280, report=None):
        viewport, window = {"width": width, "height": 700}, self.driver.current_window_handle
        self.driver.get("about:blank")
        self.driver.browsing_context.set_viewport(context=window, viewport=viewport)
        self.driver.get((report or self.report).as_uri() + address)
        self.find("body[data-ready]")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def act(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=10)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.enable_bidi = True
    assert shutil.which("geckodriver"), "geckodriver is not on PATH"
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        driver.implicitly_wait(20)
        yield Reader(driver, sample_report(tmp_path_factory.mktemp("report")))


def test_the_address_holds_the_case_and_the_list(reader):
    reader.visit("#runs=all")
    reader.find("[name=q]").send_keys("scipy valid")
    ids = reader.texts("#list code")
    reader.find("#list a").click()
    assert reader.find("dialog[open] h2").text == ids[0]
    address = reader.run("return location.hash")
    reader.driver.back()
    reader.driver.refresh()
    reader.find("body[data-ready] dialog:not([open])")
    assert reader.texts("#list code") == ids
    reader.visit(address)
    assert reader.find("dialog[open] h2").text == ids[0]


def test_on_a_phone_a_case_is_legible_and_one_tab_reaches_copy(reader):
    reader.visit(link("my port", "offset+24"), width=390)
    reader.find("dialog[open]")
    reader.act().send_keys(TAB).perform()
    assert (
        reader.run(f"return ({ON_TOP})(document.activeElement) && document.activeElement.id")
        == "copy"
    )
    assert reader.run(f"return ({SMALLEST_TEXT})()") >= 10
    assert {"1000000000", "1000000005"} <= set(reader.texts("svg .start, svg .end"))


def test_a_count_leads_to_just_its_cases(reader):
    reader.visit("#run=scipy&family=agglomerative")
    count = reader.find("[data-group=ward] [data-label=ari] a")
    wanted = count.text.split()[0]
    count.click()
    reader.find("#differences h2:focus")
    assert reader.find("#count").text.startswith(f"{wanted} of ")


@pytest.mark.parametrize(("case", "sentence"), SENTENCES.items())
def test_the_highlighted_sentence(reader, case, sentence):
    reader.visit(link("ml-hclust", case))
    assert sentence in reader.find("dialog[open] .departure").text


def test_a_list_leads_with_answers_and_search_finds_a_version(reader):
    reader.visit("#run=scipy")
    assert set(reader.texts("#list .tag")[:2]) == {"equivalent", "valid"}
    reader.visit("#runs=all&q=1.2")
    assert reader.find("#count").text.startswith(f"{len(sample_runs()[-1].cases)} of ")


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_off_screen_or_tiny(reader, width):
    reader.visit(width=width)
    assert reader.run("return document.documentElement.scrollWidth") <= width
    assert reader.run(f"return ({SMALLEST_TEXT})()") >= 10
    reader.act().send_keys(TAB * 6, ENTER).perform()
    assert reader.find("#panel h2").text.startswith("scipy")


def test_a_double_click_or_a_drag_leaves_the_viewer_open(reader):
    reader.visit("#run=scipy")
    reader.act().double_click(reader.find("#list a")).perform()
    sentence, behind = reader.find("dialog[open] .departure"), reader.run("return scrollY")
    reader.act().drag_and_drop_by_offset(sentence, -600, 0).scroll_by_amount(0, 900).perform()
    assert reader.run("return [document.querySelector('dialog').open, scrollY]") == [True, behind]


def test_a_trend_and_a_large_witness(reader, tmp_path):
    reader.visit("#change=0")
    assert "too large to show" in reader.find("dialog[open]").text
    reader.visit("#run=port", report=trend_report(tmp_path))
    assert "new/results.json\n2030-01-01 09:00 UTC" in reader.find("#trend").text
    reader.find("#trend a").click()
    assert reader.find("dialog[open] svg").is_displayed()
