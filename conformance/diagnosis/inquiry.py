"""The search for one linkage's or operation's mistakes: in its results, its inputs and its labels."""

from itertools import combinations

from conformance.diagnosis.observations import Observation, family_of, has_result
from conformance.diagnosis.search import Aspect, Suspects
from conformance.mistakes.replay import (
    LARGEST_REPLAY,
    FaultyReference,
    as_printed,
)
from conformance.operations import family_of as folder_of
from conformance.operations import group_of
from conformance.operations.agglomerative.replaying import GROWING, GROWING_ON_GRAPH
from conformance.protocol.case import Answer
from conformance.protocol.mistake import Mistake, printed
from conformance.protocol.verdicts import Grade

ENOUGH_FOR_TWO = 5
"""With fewer differing answers than this, some two mistakes would fit by chance."""


class Inquiry:
    def __init__(self, name: str, seen: list[Observation], labels: bool) -> None:
        self.name, self.seen, self._with_labels = name, seen, labels
        self.results, self.inputs, self.labels = Aspect(), Aspect(), Aspect()
        self.unexplained_inputs: list[Observation] = []
        self._answered = [one for one in seen if not one.is_bad_input and has_result(one.answer)]
        self.results.differing = [
            one for one in self._answered if one.differs and not one.same_result(one.case.expected)
        ]
        self._port = FaultyReference
        self._replayed: dict[tuple[Suspects, str], Answer] = {}

    def search_results(self, depth: int, deadline: float) -> None:
        """Try `depth` mistakes in the computing, together with mistakes in the printing."""
        aspect = self.results
        if not aspect.differing or aspect.mistakes:
            return
        computing, printing = self._suspects("result"), self._suspects("printing")
        if depth == 1:
            shapes = [(1, 0), (0, 1), (1, 1), (0, 2)]
        else:
            shapes = [(2, 0), (2, 1)] if len(aspect.differing) >= ENOUGH_FOR_TWO else []
        hypotheses = (
            first + second
            for computed, printed in shapes
            for first in combinations(computing, computed)
            for second in combinations(printing, printed)
            if computed < 2 or self._could_matter(first, second)
        )
        aspect.search(hypotheses, self._reproduces_result, self._answered, deadline)

    def search_inputs(self, deadline: float) -> None:
        """These mistakes do not interact, so each is kept if the port fails wherever it would."""
        found, aspect = _computing(self.results.mistakes), self.inputs
        sound = [one for one in self.seen if one.handles(one.answer)]
        aspect.differing = self.unexplained_inputs = [
            one
            for one in self.seen
            if not one.handles(one.answer)
            and (not found or self._too_large(one) or one.handles(self._replay(found, one)))
        ]
        good = [one for one in self.seen if not one.is_bad_input]
        if good and not self._answered:
            return  # A port that answers nothing would fit every one of them.
        for mistake in self._suspects("refusals"):
            if self.unexplained_inputs and aspect.has_time(deadline):
                left = [one for one in self.unexplained_inputs if not self._breaks(mistake, one)]
                if left != self.unexplained_inputs and not any(
                    self._breaks(mistake, one) for one in sound
                ):
                    aspect.mistakes += (mistake,)
                    self.unexplained_inputs = left

    def search_labels(self, deadline: float) -> None:
        """Labels are judged against the port's own tree, so the tree need not be explained."""
        found, aspect = self.results.mistakes, self.labels
        trees: dict[str, Answer] = {}
        for one in self._answered:
            if self.results.differing and not found and one.may_be_cut_on_other_heights:
                continue
            if "children" in one.answer and not one.lacks_labels:
                if found != _computing(found) and not (_computing(found) and self._too_large(one)):
                    trees[one.case.id] = self._replay(_computing(found), one)  # As before printing.
                elif one.result.grade != Grade.ERROR:
                    trees[one.case.id] = one.answer
        labelled = [one for one in self._answered if has_result(trees.get(one.case.id, {}))]

        def reproduces(mistakes: Suspects, one: Observation) -> bool:
            port = self._port(_computing(found) + mistakes)
            return one.same_labels(port.answer(one.case.request, trees[one.case.id]))

        aspect.differing = [one for one in labelled if one.differs and not reproduces((), one)]
        if aspect.differing:
            most = 3 if len(aspect.differing) >= ENOUGH_FOR_TWO else 1
            pool = self._suspects("labels")
            hypotheses = (
                some for count in range(1, most + 1) for some in combinations(pool, count)
            )
            aspect.search(hypotheses, reproduces, labelled, deadline)
        if not aspect.mistakes and all(one.same_labels(one.case.expected) for one in labelled):
            aspect.differing = []  # They are right, so the tree was spoilt after it was cut.

    @property
    def malformed(self) -> list[Observation]:
        """Replies whose fault, such as a missing field, is none of those searched for."""
        examined = {one.case.id for one in (*self.results.differing, *self.labels.differing)}
        return [
            one
            for one in self._answered
            if one.result.grade == Grade.ERROR
            and (one.case.id not in examined or (self._with_labels and one.lacks_labels))
        ]

    @property
    def not_replayed(self) -> int:
        return sum(map(self._too_large, self._answered)) if _computing(self.results.mistakes) else 0

    def _suspects(self, stage: str) -> list[Mistake]:
        case = self.seen[0].case
        family, clusters = family_of(case.request), case.request["op"] == "agglomerative"
        apart = ("printing", "refusals", "labels") if clusters else ("refusals",)
        unused = GROWING - GROWING_ON_GRAPH if family == "graph" else ()
        return [
            mistake
            for mistake in folder_of(case.request).mistakes
            if (_part(mistake) if _part(mistake) in apart else "result") == stage
            and mistake.affects(group_of(case.request))
            and mistake.step not in unused
            and (not clusters or mistake.suite in (family, "core", "large"))
        ]

    def _too_large(self, one: Observation) -> bool:
        return one.case.request["op"] == "agglomerative" and one.result.size > LARGEST_REPLAY

    def _replay(self, mistakes: Suspects, one: Observation) -> Answer:
        computing = _computing(mistakes)
        if not computing:
            return as_printed(one.case.expected, mistakes)
        if (computing, one.case.id) not in self._replayed:
            self._replayed[computing, one.case.id] = self._port(computing).answer(one.case.request)
        return as_printed(self._replayed[computing, one.case.id], mistakes[len(computing) :])

    def _reproduces_result(self, mistakes: Suspects, one: Observation) -> bool | None:
        if _computing(mistakes) and self._too_large(one):
            return None
        replayed = self._replay(mistakes, one)
        if has_result(replayed):
            return one.same_result(replayed)
        # Where a mistake overflows or crashes, a port with it may answer anything but the truth.
        return None if one.differs else False

    def _could_matter(self, computing: Suspects, printing: Suspects) -> bool:
        """Mistakes that each leave the smallest differing case alone are not tried together."""
        one = self.results.differing[0]
        if self._too_large(one) or one.same_result(self._replay(printing, one)):
            return True
        return any(self._replay((mistake,), one) != one.case.expected for mistake in computing)

    def _breaks(self, mistake: Mistake, one: Observation) -> bool:
        tree = folder_of(one.case.request).reusable(one.case, [mistake])
        if tree is None and self._too_large(one):
            return False
        return not one.handles(self._port((mistake,)).answer(one.case.request, tree))


def _computing(mistakes: Suspects) -> Suspects:
    return tuple(mistake for mistake in mistakes if mistake.step is not printed)


def _part(mistake: Mistake) -> str:
    if mistake.step is printed:
        return "printing"
    if mistake.stage == "cut" and mistake.suite == "core":
        return "labels"
    return "result" if mistake.stage == "printing" else mistake.stage
