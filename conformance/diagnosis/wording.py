"""What an inquiry found, as records and as sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

from conformance.diagnosis.inquiry import Inquiry
from conformance.diagnosis.observations import Observation
from conformance.diagnosis.search import Aspect
from conformance.protocol.mistake import Mistake
from conformance.protocol.verdicts import Grade
from conformance.results.model import Diagnosis
from conformance.text import counted, one_line


def diagnoses_of(inquiries: Sequence[Inquiry]) -> list[Diagnosis]:
    """The mistake behind the most answers comes first."""
    groups: dict[Mistake, dict[str, int]] = {}
    for inquiry in inquiries:
        for aspect in (inquiry.results, inquiry.labels, inquiry.inputs):
            for mistake in aspect.mistakes:
                groups.setdefault(mistake, {})[inquiry.name] = len(aspect.differing) - len(
                    _left(inquiry, aspect)
                )
    ranked = sorted(groups.items(), key=lambda entry: -sum(entry[1].values()))
    return [Diagnosis(name=m.name, cause=m.cause, fix=m.fix, groups=counts) for m, counts in ranked]


def findings_of(inquiries: Sequence[Inquiry], *, with_patterns: bool) -> list[str]:
    """Linkages with the same finding share a line."""
    names: dict[str, list[str]] = {}
    for inquiry in inquiries:
        for finding in _findings(inquiry, with_patterns):
            names.setdefault(finding, []).append(inquiry.name)
    return [f"{', '.join(groups)}: {finding}" for finding, groups in names.items()]


def _findings(inquiry: Inquiry, with_patterns: bool) -> Iterator[str]:
    clusters = inquiry.seen[0].case.request["op"] == "agglomerative"
    aspects = {
        "trees" if clusters else "values": inquiry.results,
        "labels": inquiry.labels,
        "refusals and crashes": inquiry.inputs,
    }
    left = {part: _left(inquiry, aspect) for part, aspect in aspects.items()}
    left["malformed replies"] = inquiry.malformed
    solved = {part: aspect for part, aspect in aspects.items() if aspect.mistakes}
    differing = sum(one.differs for one in inquiry.seen)
    if solved and not any(left.values()) and (len(solved) == 1 or not inquiry.inputs.mistakes):
        subject = f"all {differing:,} differing answers are" if differing > 1 else "the answer is"
        yield _reproduced(subject, list(solved.values()), inquiry)
    else:
        for part, aspect in solved.items():
            subject = f"{'some of ' * bool(left[part])}the {part} are"
            if aspect is not inquiry.inputs and differing > 1:
                subject = (
                    f"the {part}, which differ in {counted(len(aspect.differing), 'case')}, are"
                )
            yield _reproduced(subject, [aspect], inquiry)
    for part, unexplained in left.items():
        if unexplained and with_patterns:
            hurried = part in aspects and aspects[part].out_of_time
            verdict = "no mistake tried in the time allowed" if hurried else "no known mistake"
            yield f"{verdict} reproduces the {part}; {_pattern(unexplained, inquiry.seen)}"


def _left(inquiry: Inquiry, aspect: Aspect) -> list[Observation]:
    if aspect is inquiry.inputs:
        return inquiry.unexplained_inputs
    return [] if aspect.mistakes else aspect.differing


def _reproduced(subject: str, aspects: list[Aspect], inquiry: Inquiry) -> str:
    mistakes = [mistake for aspect in aspects for mistake in aspect.mistakes]
    sentence = f"{subject} reproduced by {' + '.join(mistake.name for mistake in mistakes)}"
    if others := [mistake.name for aspect in aspects for mistake in aspect.alternatives]:
        sentence += (
            f" (on these cases, also by {', '.join(others[:4])}{', ...' * (len(others) > 4)})"
        )
    if inquiry.not_replayed:
        sentence += f" ({counted(inquiry.not_replayed, 'large case')} not replayed)"
    if len(mistakes) == 1:
        sentence += f"; {mistakes[0].fix[0].lower()}{mistakes[0].fix[1:-1]}"
    return sentence


def _pattern(unexplained: list[Observation], seen: list[Observation]) -> str:
    """What the differing answers have in common, as a lead for a person."""
    kinds, first = Counter(map(_kind, unexplained)), unexplained[0].result
    why = f": {first.reason}" if first.grade in (Grade.ERROR, Grade.WRONG) else ""
    tally = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    clues = [
        f"{len(unexplained):,} of {len(seen):,} differ ({tally})",
        f"the smallest is {one_line(first.id)} ({counted(first.size, 'sample')}{why})",
    ]
    gaps = [one.result.checks.ulps or 0 for one in unexplained if one.result.grade == Grade.CLOSE]
    if gaps:
        clues.append(
            f"close answers are off by up to {counted(max(gaps), 'ulp')}, which points to rounding"
        )
    if all(one.case.tie_density for one in unexplained) and any(
        o.case.tie_density == 0 for o in seen
    ):
        clues.append("all have tied distances, and every case without ties agrees")
    for field, cut in (("distance_threshold", "a threshold"), ("n_clusters", "n_clusters")):
        if len(unexplained) >= 10 and all(field in one.case.request for one in unexplained):
            clues.append(f"all are cut by {cut}")
    return "; ".join(clues)


def _kind(one: Observation) -> str:
    if one.is_bad_input:
        return "not refused"
    return "refused" if "error" in one.answer else str(one.result.grade)
