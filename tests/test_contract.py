"""What holds for every family of operations. `-k FAMILY` runs one's share."""

import ast
import json
from collections import Counter
from functools import cache
from itertools import islice

import msgspec
import pytest
from support import ROOT, golden_cases, headings_of

import lodestar_ref
from conformance.cases.drafts import drafts_of
from conformance.cases.layout import flattened, in_rows
from conformance.cases.store import SHIPPED, read_manifest
from conformance.diagnosis import diagnose
from conformance.explain import explain_port, explain_reference
from conformance.fuzz.fresh import fresh_cases
from conformance.fuzz.shrink import shrink
from conformance.mistakes.page import family_catches, family_page, index_page
from conformance.mistakes.replay import FaultyReference
from conformance.mistakes.strength import ENOUGH, catching_cases, strength_of
from conformance.operations import (
    FAMILIES,
    FAMILY_OF_SUITE,
    OPERATIONS,
    SUITES,
    checked_case,
    group_of,
    judge,
    reference_answer,
    stage_of,
)
from conformance.protocol.family import REFUSALS, Family, Part
from conformance.protocol.verdicts import Grade
from conformance.reports.page.details import drawing_of
from conformance.results.model import Evidence
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import agrees, run_cases
from conformance.standalone import scikit
from conformance.testing import assert_conforms, from_estimator

USUAL = [name for name, suite in SUITES.items() if not suite.large]
PARTS = [part for part in vars(Family).values() if isinstance(part, Part)]
JUNK = [None, 5, "text", True, [], [[]], [[0, 1], "x"], {"a": 1}, [10**400], [-1], [2**70]]

every_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
catches_of = cache(family_catches)


def by_suite(suites):
    return pytest.mark.parametrize("suite", suites, ids=lambda s: f"{FAMILY_OF_SUITE[s].name}-{s}")


def cases_of(family):
    suites = (suite.name for suite in family.suites if not suite.large)
    return [case for suite in suites for case in golden_cases(suite).values()]


def examples(family):
    """For each operation, a good case that is small but not the smallest."""
    good = sorted((c for c in cases_of(family) if "error" not in c.expected), key=lambda c: c.size)
    by_op = {o.name: [c for c in good if c.request["op"] == o.name] for o in family.operations}
    return [cases[len(cases) // 3] for cases in by_op.values()]


def test_names_belong_to_one_family_each():
    for names in (
        [suite.name for family in FAMILIES for suite in family.suites],
        [group for family in FAMILIES for group in family.groups],
        [mistake.name for family in FAMILIES for mistake in family.mistakes],
        [case_id for suite in SUITES for case_id in golden_cases(suite)],
    ):
        assert [name for name, count in Counter(names).items() if count > 1] == []


def test_the_catalogue_lists_every_family():
    assert (ROOT / "docs/mistakes.md").read_text(encoding="utf-8") == index_page()


@every_family
def test_the_folder_is_complete(family):
    ops, suites = {o.name for o in family.operations}, {suite.name for suite in family.suites}
    assert family.reference.keys() == family.module("oracle").ANSWERS.keys() == ops
    assert family.drafts.keys() == suites >= family.fresh.keys()
    for table in (family.graders, family.faults, family.equivalences, family.follow_ups):
        assert table.keys() <= ops
    for name in {part.module for part in PARTS}:
        found = [hasattr(family.module(name), part.name) for part in PARTS if part.module == name]
        assert family.module(name) is None or any(found), f"{name} defines no part"


@every_family
def test_the_oracle_runs_beside_any_scikit_learn(family):
    source = (family.folder / "oracle.py").read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source, feature_version=(3, 8))))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert not [name for name in imported if name.startswith(("conformance", "lodestar_ref"))]


@every_family
def test_stages_and_mistakes_name_what_exists(family):
    stages = [stage.name for stage in family.stages]
    assert REFUSALS in stages
    for stage in family.stages:
        page, _, anchor = stage.section.partition("#")
        assert anchor in headings_of(ROOT / "docs" / page), stage
    for mistake in family.mistakes:
        assert mistake.stage in stages, mistake.name
        assert FAMILY_OF_SUITE[mistake.suite] is family
        assert set(mistake.only) <= set(family.groups), mistake.name


@every_family
def test_every_operation_has_answers_and_refusals(family):
    kinds = {(case.request["op"], "error" in case.expected) for case in cases_of(family)}
    assert kinds == {(o.name, refused) for o in family.operations for refused in (False, True)}


@by_suite(SUITES)
def test_the_generator_still_makes_the_shipped_requests(suite):
    shipped = [(case.request, case.tolerance, case.note) for case in golden_cases(suite).values()]
    assert [(draft.request, draft.tolerance, draft.note) for draft in drafts_of(suite)] == shipped


@by_suite(USUAL)
def test_the_reference_gives_the_golden_answers(suite):
    cases = golden_cases(suite).values()
    assert [case.id for case in cases if not agrees(case, reference_answer(case.request))] == []


@by_suite(USUAL)
def test_smoke_cases_are_few_well_formed_and_survive_the_flat_layout(suite):
    smoke = [case for case in golden_cases(suite).values() if case.smoke]
    assert 0 < len(smoke) <= 200
    for case in smoke:
        assert checked_case(case) == in_rows(flattened(case)) == case


@every_family
def test_every_mistake_is_caught_three_times_and_the_records_say_so(family):
    catches = catches_of(family)
    assert [mistake.name for mistake, found in catches.items() if len(found) < ENOUGH] == []
    recorded = {entry.suite: entry.strength for entry in read_manifest(SHIPPED).files.values()}
    for suite in family.suites:
        own = {mistake: found for mistake, found in catches.items() if mistake.suite == suite.name}
        assert recorded[suite.name] == strength_of(own)
    page = (ROOT / f"docs/mistakes/{family.name}.md").read_text(encoding="utf-8")
    assert page == family_page(family, catches)


@every_family
def test_the_smoke_cases_catch_every_mistake(family):
    smoke = [c for suite in family.suites for c in golden_cases(suite.name).values() if c.smoke]
    smoke.sort(key=lambda case: case.size)
    assert [m.name for m in family.mistakes if not any(catching_cases(m, smoke))] == []


@every_family
def test_an_unknown_field_is_never_ignored(family):
    for case in examples(family):
        request = case.request | {"colour": "red"}
        assert "'colour'" in reference_answer(request)["unsupported"]
        with pytest.raises(ValueError, match="'colour'"):
            checked_case(msgspec.structs.replace(case, request=request))


@every_family
def test_junk_in_any_field_never_passes_and_never_raises(family):
    for case in examples(family):
        for field in case.expected:
            for junk in (junk for junk in JUNK if junk != case.expected[field]):
                reply = case.expected | {field: junk}
                verdict = judge(case, reply)
                assert not verdict.grade.at_least(Grade.VALID), (case.id, field, junk)
                assert stage_of(case, reply) in [stage.name for stage in family.stages]


@every_family
def test_a_nan_is_a_wrong_value(family):
    def spoilt(value):
        return [spoilt(value[0]), *value[1:]] if isinstance(value, list) and value else "NaN"

    for case in examples(family):
        for field, value in case.expected.items():
            if "." in json.dumps(value) and "{" not in json.dumps(value) and spoilt(value) != value:
                verdict = judge(case, case.expected | {field: spoilt(value)})
                assert verdict.grade == Grade.WRONG, (case.id, field, verdict)


@by_suite(USUAL)
def test_fresh_cases_match_live_scikit_learn(plain_arithmetic, suite):
    for case in islice(fresh_cases(suite, "contract", {}), 60):
        live = scikit.answer(case.request)
        # The installed version can be older than the golden one, and lack an option.
        if "unsupported" not in live:
            assert agrees(case.expecting(live), case.expected), case.request


@every_family
def test_shrinking_keeps_a_failure_and_ends_small(family):
    mistake, start = next(
        (mistake, case)
        for mistake, cases in catches_of(family).items()
        for case in reversed(cases)
        if case.size <= 40 and "error" not in case.expected
    )

    def first_failing(cases):
        return next((i for i, c in enumerate(cases) if any(catching_cases(mistake, [c]))), None)

    shrunk = shrink(start, first_failing)
    assert first_failing([shrunk]) == 0
    assert family.complexity(shrunk.request) <= family.complexity(start.request)
    assert group_of(shrunk.request) == group_of(start.request)


@every_family
def test_explain_shows_the_reference_and_a_mistaken_port(family):
    for case in examples(family):
        assert "Expected:" in list(explain_reference(case))
    for mistake in {mistake.stage: mistake for mistake in family.mistakes}.values():
        case = catches_of(family)[mistake][0]
        if mistake.suite in USUAL:
            adapter = FunctionAdapter(FaultyReference([mistake]).answer)
            lines = list(explain_port(case, run_cases(adapter, [case]), labels=True))
            assert not any(line.startswith("Grade: exact") for line in lines)


@pytest.mark.parametrize(
    ("name", "op"),
    [
        (name, op)
        for family in FAMILIES
        for name, (op, _) in getattr(family.module("oracle"), "ESTIMATORS", {}).items()
    ],
)
def test_our_estimators_conform(name, op):
    port = from_estimator(getattr(lodestar_ref, name))
    family = next(family for family in FAMILIES if OPERATIONS[op] in family.operations)
    # An estimator that fixes one of its operation's parameters answers only that value.
    fixed = getattr(family.module("oracle"), "FIXED_PARAMETERS", {}).get(name, {}) | {"op": op}
    own = (c for c in cases_of(family) if fixed.items() <= c.request.items())
    ids = [c.id for c in own if c.smoke and c.size < 100]
    suites = {c.suite for c in cases_of(family) if c.id in ids}
    assert len(assert_conforms(port, suites=sorted(suites), ids=ids).cases) == len(ids)


@every_family
def test_the_report_can_draw_any_answer(family):
    assert not family.picture or "\nfunction picture(" in family.picture
    assert "</" not in family.picture, "it would end the page's script"
    for case in examples(family):
        spoilt = [case.expected | {name: junk} for name in case.expected for junk in JUNK]
        assert (
            drawing_of(Evidence(case.request, case.expected, case.expected))["family"]
            == family.name
        )
        for answer in spoilt:
            msgspec.json.encode(drawing_of(Evidence(case.request, case.expected, answer)))


@every_family
def test_a_sample_of_mistakes_is_named_with_its_stage_first(family):
    usual = [m for m in family.mistakes if m.suite == family.suites[0].name]
    cases = sorted(golden_cases(family.suites[0].name).values(), key=lambda case: case.size)
    for mistake in usual[:: len(usual) // 2 + 1]:
        caught = list(islice(catching_cases(mistake, cases), 12))
        group = group_of(caught[0].request)
        chosen = {c.id: c for c in (*caught, *(c for c in cases if c.smoke))}
        own = [case for case in chosen.values() if group_of(case.request) == group]
        port = FunctionAdapter(FaultyReference([mistake]).answer)
        account = diagnose(own, run_cases(port, own), port)
        assert [one.name for one in account.diagnoses if one.stage] == [mistake.name]
        assert account.stages[0].stage == mistake.stage
