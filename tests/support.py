"""Running the real command."""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from conformance.cases.store import load_fixtures
from conformance.manual import headings
from conformance.mistakes.replay import FaultyReference
from conformance.operations import FAMILY_OF_SUITE, judge

ROOT = Path(__file__).parents[1]
CLI = [sys.executable, "-m", "conformance"]
REFERENCE = [*CLI, "adapter", "reference"]


def run_cli(*args, cwd=None, **options):
    done = subprocess.run(
        [*CLI, *map(str, args)], cwd=cwd, capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def misbehaving(mode, victim=""):
    """An adapter that replays golden answers, and misbehaves on the case `victim`."""
    return [sys.executable, str(ROOT / "tests/adapters/misbehaving.py"), mode, victim]


def mistaken(*names):
    """The reference with catalogued mistakes in it."""
    return [sys.executable, str(ROOT / "tests/adapters/mistaken.py"), *names]


def run_check(*args, **options):
    """The exit status, the results, and the summary for people."""
    done = run_cli("check", "--json", "-", *args, **options)
    return done.returncode, json.loads(done.stdout or "null"), done.stderr


@cache
def golden_cases(suite="core"):
    return {case.id: case for case in load_fixtures(suites=[suite]).cases}


def headings_of(page):
    """As GitHub turns them into anchors."""
    return [heading.anchor for heading in headings(page.read_text(encoding="utf-8"))]


def spec_examples(page):
    """The requests and replies in a page's table of `op`, request and reply."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `(\{.*\})` \| `(\{.*\})` \|$", text, re.MULTILINE)
    assert rows
    return [({"op": op} | json.loads(fields), json.loads(reply)) for op, fields, reply in rows]


def grades_with(name, suite):
    """The grades that the reference gets on a suite with one catalogued mistake in it."""
    port = FaultyReference([m for m in FAMILY_OF_SUITE[suite].mistakes if m.name == name])
    return {judge(c, port.answer(c.request)).grade for c in golden_cases(suite).values()}
