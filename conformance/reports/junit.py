"""A gate run as JUnit XML. Known failures, and cases excluded or not run, show as skipped.

An undecided case is an error, JUnit's word for a test that reached no verdict.
"""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from conformance.gate import GateResult
from conformance.protocol.verdicts import Grade
from conformance.reports.summary import remarks, reproduce_command
from conformance.results.model import CaseResult, NotRun
from conformance.text import printable

COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(result: GateResult) -> bytes:
    run, root = result.run, Element("testsuites", name="lodestar-ref")
    suites: dict[str, Element] = {}

    def add(case: CaseResult | NotRun) -> Element:
        if case.suite not in suites:
            suites[case.suite] = SubElement(root, "testsuite", name=printable(case.suite))
        names = {"classname": printable(f"{case.suite}.{case.group}"), "name": printable(case.id)}
        return SubElement(suites[case.suite], "testcase", names)

    failed = {case.id for case in (*result.assessment.failed, *result.assessment.undecided)}
    for case in run.cases:
        element, message = add(case), printable(f"{case.grade}: {case.reason}")
        if case.id in failed:
            tag = "error" if case.grade in (Grade.ERROR, Grade.UNDECIDED) else "failure"
            details = [message, case.stderr, reproduce_command(run, case.id)]
            SubElement(element, tag, message=message, type=case.grade).text = "\n".join(
                filter(None, details)
            )
        elif not case.passes(run.level_of(case)):
            SubElement(element, "skipped", message=f"known failure in the baseline; {message}")
    for missing in run.not_run:
        SubElement(add(missing), "skipped", message="not run")
    for one in run.excluded:
        for left_out in one.cases:
            SubElement(add(left_out), "skipped", message=printable(f"excluded: {one.reason}"))
    for suite in suites.values():
        SubElement(suite, "system-out").text = printable(
            "\n".join([*run.findings, *remarks(result)])
        )
    for parent in (root, *suites.values()):
        for attribute, tag in COUNTED.items():
            parent.set(attribute, str(sum(1 for _ in parent.iter(tag))))
    del root.attrib["skipped"]  # Jenkins' junit-10.xsd allows it on a suite only.
    for element in (root, *suites.values(), *root.iter("testcase")):
        element.set("time", "0")  # Reporters need one, and a pipelined case has none of its own.
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))
