"""A pytest plugin that runs scikit-learn's tests on our functions and estimators.

A test that fails for a cause in exclusions.toml is an expected failure. One that passes without a call
to any of ours is reported as skipped.
"""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
import sklearn

from . import swap, wording
from .selection import may_reach

EXCLUSIONS = tomllib.loads(Path(__file__).with_name("exclusions.toml").read_text("utf-8"))
CAUSES = EXCLUSIONS["cause"]

replaced, passed_with, needed = {}, set(), set()


def pytest_addoption(parser):
    parser.addoption("--whole", action="store_true", help="fail on unused exclusions and names")


def pytest_configure():
    if sklearn.__version__ != EXCLUSIONS["scikit-learn"]:
        raise pytest.UsageError(f"the exclusions are for scikit-learn {EXCLUSIONS['scikit-learn']}")
    replaced.update(swap.swap())
    pytest.raises, pytest.warns = wording.raises, wording.warns


def pytest_collection_modifyitems(config, items):
    for module in {item.module for item in items}:
        if missed := [n for n, v in vars(module).items() if n in replaced and v is replaced[n]]:
            raise pytest.UsageError(f"{module.__name__} still has scikit-learn's {missed}")
    names = {swap.THEIR_NAMES.get(name, name) for name in replaced}
    chosen = {item: may_reach(item, names) for item in items}
    config.hook.pytest_deselected(items=[item for item in items if not chosen[item]])
    items[:] = filter(chosen.get, items)


def pytest_runtest_logstart():
    swap.reached.clear()
    wording.missing.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    yield
    if wording.missing:
        raise wording.missing[0]


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.when != "call" or report.skipped:
        return report
    test = f"{item.path.name}::{item.name}"
    if report.failed:
        if cause := _cause_of(test, call.excinfo.exconly()):
            report.outcome, report.wasxfail = "skipped", cause["why"]
    elif not swap.reached:
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, "calls nothing of ours")
    elif stale := [rule for cause in CAUSES for rule in _naming(cause, test)]:
        report.outcome, report.longrepr = "failed", f"it passes, yet is excluded as {stale[0]}"
    else:
        passed_with.update(swap.reached)
    return report


def _naming(cause, test):
    """A rule may leave out the test's file and its parameters, and may hold * and ?."""
    name = test.partition("::")[2]
    forms = (test, name, name.partition("[")[0])
    rules = cause.get("tests", ())
    return [r for r in rules if any(fnmatchcase(form, r.replace("[", "[[]")) for form in forms)]


def _cause_of(test, error):
    for cause in CAUSES:
        rules = [rule for rule in _naming(cause, test) if cause["tests"][rule] in error]
        rules += [rule for rule in cause.get("errors", ()) if rule in error]
        if rules:
            needed.update(rules)
            return cause
    return None


def pytest_sessionfinish(session):
    if not session.config.getoption("whole"):
        return
    rules = {rule for c in CAUSES for rule in (*c.get("errors", ()), *c.get("tests", ()))}
    faults = [f"no test needs the exclusion {rule!r}" for rule in sorted(rules - needed)]
    faults += [f"no passing test calls {name}" for name in sorted(set(replaced) - passed_with)]
    if faults:
        print("", *faults, sep="\n")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
