"""Every family's picture, drawn in Chromium from the answers of its own mistakes."""

from urllib.parse import quote

import pytest
from browser_support import departures, every_family, opened, published, visits

from conformance.operations import FAMILIES
from conformance.protocol.family import Family

pytestmark = pytest.mark.toolchain

MARKS = {
    "agglomerative": ".cut",
    "dbscan": ".eps",
    "k_means": ".centre",
    "splits": ".moved",
    "classification": ".differs",
}


@pytest.fixture(scope="module")
def visit():
    from reports.browser import chromium

    with chromium() as browser, visits(browser) as visit:
        yield visit


@pytest.fixture(scope="module", params=["its own", "the default"])
def page(visit, tmp_path_factory, request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "the default":
            patch.setattr(Family, "picture", "")
        path = published(tmp_path_factory.mktemp("report"), [every_family("port")])
    return visit(path, width=390), request.param == "its own"


@pytest.mark.parametrize("family", [family.name for family in FAMILIES])
def test_each_departure_is_drawn(page, family):
    (page, own), marks = page, 0
    cases = [case for case in departures()[family] if "error" not in (case.evidence.answer or {})]
    assert cases
    for case in cases:
        page.evaluate("to => location.hash = to", f"run=port&case={quote(case.id, safe='')}")
        page.wait_for_function(
            "id => document.querySelector('dialog h2').textContent === id", arg=case.id
        )
        viewer = opened(page)
        shown = "#picture :is(svg, table)" if own else ".differs"
        assert viewer.locator(shown).count() and not viewer.locator(".undrawn").count(), case.id
        drawn = "".join(viewer.locator("svg").evaluate_all("all => all.map(one => one.outerHTML)"))
        assert "NaN" not in drawn and "undefined" not in drawn, case.id
        assert viewer.evaluate("viewer => viewer.scrollWidth") <= 390, case.id
        marks += viewer.locator(MARKS.get(family, shown)).count()
    assert marks or not own
