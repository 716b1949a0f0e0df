"""Make the golden fixtures: real scikit-learn answers, kept only if the reference agrees."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
from joblib import cpu_count

from conformance.cases.model import (
    REFUSED,
    SUITES,
    Answer,
    Build,
    Case,
    Draft,
    Manifest,
    OtherAnswer,
)
from conformance.cases.schemas import schema_files
from conformance.cases.store import (
    MANIFEST,
    encode_cases,
    encode_manifest,
    file_entry,
    load_fixtures,
)
from conformance.cases.suites import drafts_of
from conformance.errors import CannotJudgeError
from conformance.files import write_file
from conformance.formats import FORMAT
from conformance.matrix.environments import Environment, UnavailableError, pinned_environment
from conformance.matrix.pins import GOLDEN, PINS, Pin, minor_version
from conformance.mistakes.strength import smallest_catches, smoke_ids, strength_of
from conformance.operations import is_malformed, reference_answer
from conformance.runner.adapter import Failure, GaveUpError
from conformance.runner.command import CommandAdapter
from conformance.runner.conversation import PATIENT
from conformance.runner.run import agrees
from conformance.verdicts import MALFORMED

NO_ANSWER: Answer = {"unsupported": "this version lacks the feature, or fails on it"}


def generate(folder: Path, suites: Sequence[str], cache: Path, say: Callable[[str], None]) -> None:
    """Write nothing until every suite is answered. Suites in `folder` that are not named stay."""
    if unknown := set(suites) - set(SUITES):
        raise CannotJudgeError(
            f"there is no suite {min(unknown)!r}; choose from {', '.join(SUITES)}"
        )
    golden = _environment(GOLDEN, cache)
    others = [_environment(pin, cache) for pin in PINS if pin != GOLDEN]
    kept = [suite for suite in SUITES if suite not in suites]
    cases = load_fixtures(folder, kept).cases if kept and (folder / MANIFEST).exists() else []
    for suite in suites:
        made = answered_cases(suite, drafts_of(suite), golden, others)
        say(f"{suite}: {len(made):,} cases")
        cases += made
    cases.sort(key=lambda case: SUITES.index(case.suite))
    catches = smallest_catches(cases)
    smoke = smoke_ids(cases, catches)
    cases = [msgspec.structs.replace(case, smoke=case.id in smoke) for case in cases]
    contents = {suite: encode_cases(c for c in cases if c.suite == suite) for suite in SUITES}
    names = {s: f"{s}.jsonl{'.gz' * (s == 'large')}" for s, content in contents.items() if content}
    manifest = Manifest(
        format=FORMAT,
        layout="rows",
        golden=_provenance(golden),
        other_versions=[_provenance(other) for other in others],
        strength=strength_of(catches),
        files={name: file_entry(suite, contents[suite]) for suite, name in names.items()},
    )
    files = {name: contents[suite] for suite, name in names.items()} | schema_files()
    for name, content in (files | {MANIFEST: encode_manifest(manifest)}).items():
        write_file(folder / name, content)


def answered_cases(
    suite: str, drafts: Sequence[Draft], golden: Environment, others: Sequence[Environment]
) -> list[Case]:
    for build in (environment.build for environment in (golden, *others)):
        if build.fused:
            raise CannotJudgeError(
                f"scikit-learn {build.sklearn} on {build.platform} does not use plain IEEE "
                f"arithmetic (it differs in: {', '.join(build.fused)}), so its answers are not the "
                "golden ones; generate the fixtures on x86-64"
            )
    with ThreadPoolExecutor(min(cpu_count(), 4)) as pool:
        answers, *other_answers = pool.map(lambda env: _ask(env, drafts), [golden, *others])
    versions = [minor_version(other.build.sklearn) for other in others]
    cases = []
    for draft, expected, *theirs in zip(drafts, answers, *other_answers, strict=True):
        case = Case(suite=suite, expected=expected, **msgspec.structs.asdict(draft))
        if expected == NO_ANSWER or not agrees(case, reference_answer(case.request)):
            raise CannotJudgeError(
                f"the reference and scikit-learn {golden.build.sklearn} disagree on {case.id}; "
                "nothing was written"
            )
        differing = _differing(case, dict(zip(versions, theirs, strict=True)))
        cases.append(msgspec.structs.replace(case, other_versions=differing))
    return cases


def _differing(case: Case, by_version: dict[str, Answer]) -> list[OtherAnswer]:
    found: dict[bytes, OtherAnswer] = {}
    for version, answer in by_version.items():
        if not agrees(case, answer):
            if is_malformed(case, answer):
                answer = NO_ANSWER
            found.setdefault(msgspec.json.encode(answer), OtherAnswer([], answer)).sklearn.append(
                version
            )
    return list(found.values())


def _environment(pin: Pin, cache: Path) -> Environment:
    try:
        return pinned_environment(pin, cache)
    except UnavailableError as error:
        raise CannotJudgeError(
            f"the fixtures record scikit-learn {pin.sklearn}, but {error}"
        ) from None


def _provenance(environment: Environment) -> Build:
    """Less the Python version, which decides no answer and depends on what uv finds."""
    return msgspec.structs.replace(environment.build, python="")


def _ask(environment: Environment, drafts: Sequence[Draft]) -> list[Answer]:
    answers = {}
    try:
        with CommandAdapter(environment.adapter, PATIENT) as adapter:
            for outcome in adapter.answer([draft.request for draft in drafts]):
                if isinstance(outcome, Failure) and not outcome.reason.startswith(MALFORMED):
                    raise GaveUpError(f"{outcome.id}: {outcome.reason}")
                if isinstance(outcome, Failure) or "unsupported" in outcome.fields:
                    answers[outcome.id] = NO_ANSWER
                else:
                    del outcome.fields["id"]
                    answers[outcome.id] = REFUSED if "error" in outcome.fields else outcome.fields
    except GaveUpError as error:
        raise CannotJudgeError(
            f"scikit-learn {environment.build.sklearn} failed: {error}"
        ) from None
    return [answers[draft.request["id"]] for draft in drafts]
