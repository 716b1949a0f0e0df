"""One fit of a user's data, with all that is said about it."""

from dataclasses import dataclass

from conformance.errors import CannotJudgeError
from conformance.operations.agglomerative.tolerance import height_tolerance
from conformance.own_data.problem import Problem, Settings, pose
from conformance.own_data.reading.model import Data
from conformance.own_data.reordering import Reorderings, try_reorderings, usual_count
from conformance.own_data.ties import Ties, find_ties
from conformance.protocol.case import Answer, Case, Tolerance
from conformance.standalone.wire import to_wire


@dataclass(frozen=True)
class Fit:
    name: str
    data: Data
    settings: Settings
    problem: Problem
    answer: Answer
    tolerance: Tolerance
    """Within which two heights count as equal."""
    ties: Ties
    reorderings: Reorderings

    def sample_name(self, index: int) -> str:
        return (self.data.names and self.data.names[index]) or f"row {self.data.lines[index]}"


def fit_data(name: str, data: Data, settings: Settings, reorderings: int | None, seed: int) -> Fit:
    try:
        problem = pose(data, settings)
        result = problem.solve()
        count = usual_count(problem) if reorderings is None else reorderings
        reordered = try_reorderings(problem, result.labels, count, seed)
    except ValueError as error:
        raise CannotJudgeError(f"cannot cluster {name}: {error}") from None
    answer = to_wire(result._asdict())
    tolerance = height_tolerance(Case(request=problem.fields(), expected=answer))
    ties = find_ties(problem, answer["children"], answer["distances"], tolerance)
    return Fit(name, data, settings, problem, answer, tolerance, ties, reordered)
