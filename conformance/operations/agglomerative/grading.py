"""From a clustering and the golden one to a grade."""

from math import isfinite

from conformance.operations.agglomerative.single import as_compared, rounding_decides
from conformance.operations.agglomerative.structure import Children, ClusteringAnswer, read_answer
from conformance.operations.agglomerative.tolerance import height_tolerance
from conformance.protocol.case import Answer, Case, Tolerance
from conformance.protocol.comparison import digest_of
from conformance.protocol.verdicts import Checks, Grade, UndecidedError, Verdict, largest_ulp_gap
from conformance.text import counted

OTHER_TREE = "another legal tree"


def grade_clustering(case: Case, reply: Answer, labels: bool) -> Verdict:
    answer, golden = read_answer(case, reply, labels), ClusteringAnswer(**_fields(case.expected))
    if not all(map(isfinite, answer.distances)):
        row = next(row for row, height in enumerate(answer.distances) if not isfinite(height))
        why = f"row {row} has a height that is NaN or infinite"
        return Verdict(Grade.WRONG, why, Checks(children=answer.children == golden.children), "NaN")
    same_rows = len(answer.distances) == len(golden.distances)
    checks = Checks(
        children=answer.children == golden.children,
        ulps=largest_ulp_gap(answer.distances, golden.distances) if same_rows else None,
        labels=(answer.labels, answer.n_clusters) == (golden.labels, golden.n_clusters)
        if labels
        else None,
        ari=_agreement(answer.labels, golden.labels) if labels else None,
    )
    grade, why = _grade(case, answer, golden, checks)
    accidental = (
        case.precision == "single"
        and grade in (Grade.EQUIVALENT, Grade.VALID)
        and rounding_decides(case, answer, why != OTHER_TREE)
    )
    return Verdict(grade, why, checks, digest_of(answer), accidental)


GRADERS = {"agglomerative": grade_clustering}


def cluster_names(children: Children, n: int, known: dict[tuple[int, int], int]) -> list[int]:
    """A number for each node. Trees that share `known` give equal subtrees equal numbers."""
    names = list(range(n))
    for left, right in children:
        a, b = names[left], names[right]
        names.append(known.setdefault((a, b) if a < b else (b, a), n + len(known)))
    return names


def _fields(expected: Answer) -> Answer:
    return {name: expected[name] for name in ClusteringAnswer.__struct_fields__}


def _grade(
    case: Case, answer: ClusteringAnswer, golden: ClusteringAnswer, checks: Checks
) -> tuple[Grade, str]:
    identical_layout = checks.children and checks.labels is not False
    if identical_layout and checks.ulps == 0:
        return Grade.EXACT, ""
    tolerance = height_tolerance(case)
    same_clusters = _same_clusters(answer, golden, case.size, tolerance)
    if same_clusters:
        if identical_layout:
            return Grade.CLOSE, f"heights are off by up to {counted(checks.ulps or 0, 'ulp')}"
        if checks.labels is None or (checks.ari == 1 and answer.n_clusters == golden.n_clusters):
            what = (
                "label numbers differ" if checks.children else "the order of rows or pairs differs"
            )
            return Grade.EQUIVALENT, f"the same clusters, but {what}"

    from conformance.operations.agglomerative.legality import find_fault

    try:
        fault = find_fault(*as_compared(case, answer), tolerance, labels=checks.labels is not None)
    except UndecidedError as error:
        return Grade.UNDECIDED, str(error)
    if fault:
        return Grade.WRONG, fault
    return (
        Grade.VALID,
        "the same clusters, with another legal cut" if same_clusters else OTHER_TREE,
    )


def _same_clusters(
    answer: ClusteringAnswer, golden: ClusteringAnswer, n: int, tolerance: Tolerance
) -> bool:
    known: dict[tuple[int, int], int] = {}
    heights, wanted = (
        dict(zip(cluster_names(tree.children, n, known)[n:], tree.distances, strict=True))
        for tree in (answer, golden)
    )
    return heights.keys() == wanted.keys() and all(
        tolerance.allows(height, wanted[name]) for name, height in heights.items()
    )


def _agreement(labels: list[int], golden: list[int]) -> float:
    if labels == golden or len({*zip(labels, golden, strict=True)}) == len({*labels}) == len(
        {*golden}
    ):
        return 1.0

    from lodestar_ref import adjusted_rand_score

    # Labels can be any integers, however large.
    numbers = {label: number for number, label in enumerate(set(labels))}
    return adjusted_rand_score(golden, [numbers[label] for label in labels])
