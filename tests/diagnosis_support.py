"""Ports that make chosen mistakes, and what the diagnosis says of them."""

from support import golden_cases

from conformance.diagnosis import diagnose
from conformance.mistakes.replay import FaultyReference
from conformance.operations import FAMILY_OF_SUITE, group_of
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import run_cases

CORE = FAMILY_OF_SUITE["core"]
VARIANTS = [mistake for stage in CORE.stages for mistake in CORE.variants(stage.name)]
MISTAKES = [*CORE.mistakes, *FAMILY_OF_SUITE["dbscan"].mistakes, *VARIANTS]


def mistake_of(words):
    """By its name, or the first whose cause has each of the phrases that `|` parts."""
    phrases = words.split("|")
    return next(m for m in MISTAKES if m.name == words or all(p in m.cause for p in phrases))


def port_with(*words):
    return FaultyReference([*map(mistake_of, words)]).answer


def account_of(port, cases, **options):
    adapter = FunctionAdapter(port)
    return diagnose(cases, run_cases(adapter, cases), adapter, **options)


def small(linkage):
    cases = golden_cases().values()
    return [c for c in cases if (c.size <= 7 or c.smoke) and group_of(c.request) == linkage]
