"""How often each port builds scikit-learn's tree, as a Markdown table.

From the repository's root: python -m ports.measure [NAME...]
"""

import sys
from collections import Counter

from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import clustering_request
from conformance.protocol.case import Case
from conformance.protocol.draws import SeededDraws
from conformance.protocol.verdicts import Grade
from conformance.reports.markup import table
from conformance.results.model import CaseResult
from conformance.runner.command import CommandAdapter
from conformance.runner.run import run_cases
from conformance.standalone.probe import fused_steps
from conformance.standalone.scikit import answer
from ports.manifest import Port, load_ports

DATASETS = 300


def tied_cases() -> list[Case]:
    """5 to 60 samples of 1 to 4 features with values 0 to 4, answered by scikit-learn."""
    requests = []
    for number in range(DATASETS):
        draws = SeededDraws(f"ports/{number}")
        samples = draws.rows(draws.between(5, 60), draws.between(1, 4), 5)
        requests += [
            clustering_request(f"{linkage}/{number}", samples, linkage, n_clusters=1)
            for linkage in LINKAGES
        ]
    return [Case(request=request, expected=answer(request)) for request in requests]


def judge_trees(port: Port, cases: list[Case]) -> list[CaseResult]:
    with CommandAdapter(port.adapter) as adapter:
        judged = run_cases(adapter, cases, labels=False)
    if judged.stopped:
        raise SystemExit(f"{port.name}: {judged.stopped}")
    return judged.results


def row(name: str, results: list[CaseResult]) -> list[str]:
    identical = Counter(result.group for result in results if result.checks.children)
    same = Counter(result.group for result in results if result.grade.at_least(Grade.EQUIVALENT))
    illegal = sum(not result.grade.at_least(Grade.VALID) for result in results)
    return [name, *(f"{identical[each]} ({same[each]})" for each in LINKAGES), str(illegal)]


def main(names: list[str]) -> None:
    ports = {
        name: port
        for name, port in load_ports().items()
        if "core" in port.suites and port.config.precision == "double"
    }
    if unknown := set(names) - set(ports):
        raise SystemExit(f"there is no port {min(unknown)!r}; choose from {', '.join(ports)}")
    if fused_steps():
        raise SystemExit("this scikit-learn does not use plain IEEE arithmetic; measure on x86-64")
    cases, rows = tied_cases(), [["port", *LINKAGES, "not legal"]]
    for name in names or ports:
        ports[name].set_up()
        rows.append(row(name, judge_trees(ports[name], cases)))
    print(f"\nOf {DATASETS} datasets: identical children (the same clusters in any order)\n")
    print(table(rows))


if __name__ == "__main__":
    main(sys.argv[1:])
