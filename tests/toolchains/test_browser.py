"""The report in real Chromium, opened from a file."""

import pytest
from results_support import HOSTILE, checked, differing, hostile, saved
from support import ROOT, run_cli

pytestmark = pytest.mark.toolchain

TIES = "chain-ignores-predecessor"
PUBLISHED = ROOT / "reports/index.html"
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
    """Fails the test on a script error, a blocked resource or any request beyond the page."""
    faults = []

    def open_page(path, **options):
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url == path.as_uri() or faults.append(r.url))
        page.goto(path.as_uri())
        page.wait_for_selector("#count:not(:empty)")
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults


@pytest.fixture
def report(tmp_path):
    def build(results):
        assert (
            run_cli("report", saved(tmp_path / "r.json", results), "--out", tmp_path).returncode
            == 0
        )
        return tmp_path / "index.html"

    return build


def opened(page):
    page.wait_for_selector("dialog[open]")
    return page.locator("dialog")


def test_the_keyboard_leads_from_the_grid_to_the_departing_merge(visit, report):
    results = checked(TIES)
    page = visit(report(results))
    while not page.evaluate("document.activeElement.matches('.grid button')"):
        page.keyboard.press("Tab")
    linkage = page.locator(":focus").get_attribute("data-linkage")
    page.keyboard.press("Enter")
    cases = [case for case in differing(results) if case["group"] == linkage]
    assert page.inner_text("#count").startswith(f"{len(cases)} of {len(differing(results))} ")

    case = next(case for case in cases if case["grade"] == "valid")
    while not page.evaluate("document.activeElement.name === 'text'"):
        page.keyboard.press("Tab")
    page.keyboard.type(case["id"])
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    viewer = opened(page)
    sides = [case["evidence"][side]["children"] for side in ("expected", "answer")]
    row = next(i for i, (a, b) in enumerate(zip(*sides, strict=True)) if a != b)
    assert viewer.get_by_role("img", name=f"with merge {row} marked").count() == 2
    assert viewer.get_by_role("img", name="Scatter plot").count() == 1
    assert "pairs tied for nearest" in viewer.inner_text()
    assert {"golden", "port"} <= set(viewer.locator("#candidates td").all_inner_texts())
    assert page.inner_text("#command").startswith(f"lodestar-ref explain {case['id']} -- ")

    page.keyboard.press("Escape")
    assert case["id"] in page.locator("#list :focus").inner_text()


def test_hostile_text_stays_text_even_without_the_security_policy(visit, report):
    page = visit(report(hostile(checked(TIES))), bypass_csp=True)
    page.locator("#list button").first.click()
    assert HOSTILE[:-5] in opened(page).locator("pre").first.inner_text()
    assert page.locator("#hit, img").count() == 0
    assert page.evaluate("window.hit") is None


def test_the_published_report_opens_on_the_grid(visit):
    page = visit(PUBLISHED, viewport={"width": 1480, "height": 900})
    assert PUBLISHED.stat().st_size < 5_000_000
    assert page.locator(".grid [data-kind=sklearn]").count() == 15
    assert page.locator(".grid [data-kind=port]").count() == 5
    box = page.locator(".grid").bounding_box()
    assert box["y"] + box["height"] < 900 and box["x"] + box["width"] < 1480


def test_every_witness_and_every_grade_can_be_opened(visit):
    page = visit(PUBLISHED)

    def look(button):
        button.dispatch_event("click")
        assert "NaN" not in "".join(
            opened(page).locator("svg").evaluate_all("s => s.map(e => e.outerHTML)")
        )
        assert page.inner_text("#command").startswith("lodestar-ref ")
        page.keyboard.press("Escape")

    witnesses = page.locator(".changes > li > p > button").all()
    assert len(witnesses) > 10
    for button in witnesses:
        look(button)
    for grade in page.locator("[name=grade] option").all_inner_texts()[1:]:
        page.select_option("[name=grade]", grade)
        look(page.locator("#list button").last)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_can_read_it(visit, scheme):
    page = visit(PUBLISHED, viewport={"width": 360, "height": 740}, color_scheme=scheme)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(CONTRAST) >= 4.5
    page.select_option("[name=grade]", "valid")
    page.locator("#list button").last.click()
    assert opened(page).evaluate("viewer => viewer.scrollWidth") <= 360
