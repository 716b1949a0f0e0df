"""Name a port's mistakes, by finding those that reproduce its answers, the right ones included."""

import time
from collections.abc import Sequence

from conformance.diagnosis.inquiry import Inquiry
from conformance.diagnosis.observations import observe
from conformance.diagnosis.versions import version_diagnosis
from conformance.diagnosis.wording import diagnoses_of, findings_of
from conformance.protocol.case import Case
from conformance.results.model import Diagnosis
from conformance.runner.run import Judged

SECONDS = 8.0
KEPT_FOR_THE_REST = 0.3
"""The share of the time that the search for mistakes in the tree leaves for inputs and labels."""


def diagnose(
    cases: Sequence[Case], judged: Judged, *, labels: bool = True, seconds: float = SECONDS
) -> tuple[list[Diagnosis], list[str]]:
    """The mistakes found, and sentences that tell of them and of what is left unexplained."""
    deadline = time.monotonic() + seconds
    groups = observe(cases, judged)
    version = version_diagnosis(groups, labels)
    inquiries = [
        Inquiry(name, seen, labels)
        for name, seen in groups.items()
        if any(one.differs for one in seen)
    ]
    # Every linkage gets the quick search before any gets the long one.
    for depth in (1,) if version else (1, 2):
        for inquiry in inquiries:
            inquiry.search_results(depth, deadline - KEPT_FOR_THE_REST * seconds)
    for inquiry in inquiries:
        inquiry.search_inputs(deadline)
    for inquiry in inquiries if labels else ():
        inquiry.search_labels(deadline)
    if version:
        findings = [f"{version.cause} {version.fix}", *findings_of(inquiries, with_patterns=False)]
        return [version, *diagnoses_of(inquiries)], findings
    return diagnoses_of(inquiries), findings_of(inquiries, with_patterns=True)
