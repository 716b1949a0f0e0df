"""A report of every family, and a real browser that fails a test on any fault in the page."""

import sys
from contextlib import contextmanager
from functools import cache
from itertools import islice
from urllib.parse import quote

import msgspec
from results_support import checked, saved
from support import ROOT, golden_cases, run_check

from conformance.matrix.pins import PINS
from conformance.mistakes.replay import FaultyReference
from conformance.mistakes.strength import catching_cases
from conformance.operations import FAMILIES, SUITES, reference_answer
from conformance.protocol.case import Build, Case
from conformance.reports.publish import publish
from conformance.results.model import Change, Effect, Matrix, Run, Witness
from conformance.results.reading import collect, read_results
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import run_cases
from ports.manifest import load_ports

TIES = "chain-ignores-predecessor"
SENTENCES = {
    "complete/precomputed/asymmetric-2/k1": "another height: golden has 1; ml-hclust has 4",
    "ward/binary-2x2/t-zero": "another cut: golden has 2 clusters; ml-hclust has 1 cluster",
    "average/tenths-5x33/k1": "The same merges at the same heights, listed in another order",
}
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *:not(script)")]
  .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
  .map((e) => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)))"""
ON_TOP = """(e) => {
  const box = e.getClientRects()[0];
  return e.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
}"""


@contextmanager
def visits(browser):
    faults = []

    def visit(path, address="", width=1280, height=800, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page.goto(path.as_uri() + address)
        page.wait_for_selector("body[data-ready]")
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert not faults


def opened(page):
    page.wait_for_selector("dialog[open]")
    return page.locator("dialog")


def judged(mistake, cases):
    return run_cases(FunctionAdapter(FaultyReference([mistake]).answer), cases).results


@cache
def departures():
    """By family, for one mistake of each stage, a small case of good input that it gets wrong."""
    found = {}
    for family in FAMILIES:
        usual = [m for m in family.mistakes[::-1] if not SUITES[m.suite].large]
        results = {}
        for mistake in {m.stage: m for m in usual if m.stage != "refusals"}.values():
            cases = golden_cases(mistake.suite).values()
            small = [c for c in cases if 5 <= c.size <= 40 and "error" not in c.expected]
            caught = list(islice(catching_cases(mistake, small[:300]), 1))
            results |= {result.id: result for result in judged(mistake, caught)}
        found[family.name] = list(results.values())
    return found


def every_family(name, **fields):
    known = "recorded" if fields.get("kind") == "sklearn" else ""
    cases = [msgspec.structs.replace(c, known=known) for f in departures().values() for c in f]
    return Run(name=name, cases=cases, **fields)


def published(folder, runs, changes=()):
    return publish(collect([("results.json", Matrix(runs=runs, changes=list(changes)))]), folder)


@cache
def sample_runs():
    """Two real ports, a port with cases of one's own, and every version."""
    hclust = load_ports()["ml-hclust"]
    hclust.set_up()
    chosen = [word for case_id in SENTENCES for word in ("--id", case_id)]
    real = {
        "scipy": ["--id", "ward/*", "--", sys.executable, ROOT / "ports/scipy/adapter.py"],
        "ml-hclust": [*chosen, "--suite", "all", "--", "node", ROOT / hclust.adapter[1]],
    }
    ports = [
        msgspec.convert(run_check("--name", name, "--no-diagnose", *words)[1], Run)
        for name, words in real.items()
    ]
    request = {"id": "offset+24", "op": "agglomerative", "linkage": "ward", "metric": "euclidean"}
    request |= {"samples": [[1e9 + i % 6, 1e9 + i // 6] for i in range(24)], "n_clusters": 5}
    mistake = next(m for m in FAMILIES[0].mistakes if m.name == "labels-by-first-appearance")
    own = judged(mistake, [Case(request=request, expected=reference_answer(request), suite="mine")])
    versions = [
        every_family(f"scikit-learn {pin.sklearn}", kind="sklearn", target=pin.version)
        for pin in PINS
    ]
    return [*ports, Run(name="my port", cases=own), every_family("whole"), *versions]


def sample_report(folder):
    fields = dict.fromkeys(["python", "scipy", "numpy", "platform"], "1")
    change = Change(
        before=msgspec.convert(fields | {"sklearn": "1.2.2"}, Build),
        after=msgspec.convert(fields | {"sklearn": "1.3.2"}, Build),
        **{"options": [], "suite": "large", "group": "ward", "metric": "", "cause": []},
        tolerated=False,
        effects={Effect.TIES: 1},
        witness=Witness("ward/deep", 2000, {"op": "agglomerative"}, *[{"n_clusters": 2}] * 2),
    )
    return published(folder, sample_runs(), [change])


def link(run, case):
    return f"#run={quote(run, safe='')}&case={quote(case, safe='')}"


def trend_report(tmp_path):
    for hour, (folder, mistakes) in enumerate({"old": (), "new": (TIES,)}.items()):
        (tmp_path / folder).mkdir()
        started = f"2030-01-01T1{hour}:00:00+02:00"
        saved(tmp_path / folder / "results.json", checked(*mistakes, started=started))
    return publish(read_results([tmp_path]), tmp_path / "out")
