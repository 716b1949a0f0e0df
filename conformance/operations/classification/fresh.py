"""Drawn requests. The suite holds the first of each operation's, and `fuzz` draws more."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from conformance.datasets.recipes import Recipe, drawn_drafts
from conformance.datasets.weights import picks
from conformance.operations.classification import CURVES, RATIOS
from conformance.operations.classification.screening import tolerance_of
from conformance.protocol.case import Draft
from conformance.protocol.draws import Draws

Label = Any

PAIRS: dict[str, tuple[str, Sequence[Label]]] = {
    "binary": ("Labels are 0 and 1.", (0, 1)),
    "plus-minus": ("Labels are -1 and 1.", (-1, 1)),
    "one-two": ("Labels are 1 and 2.", (1, 2)),
    "nine-ten": ("Labels are 9 and 10.", (9, 10)),
    "ham-spam": ("Labels are text.", ("ham", "spam")),
}
CLASSES: dict[str, tuple[str, Sequence[Label]]] = {
    "three": ("Labels are 0 to 2.", range(3)),
    "five": ("Labels are 0 to 4.", range(5)),
    "twelve": ("Labels are 0 to 11.", range(12)),
    "gaps": ("Labels have gaps, and sort otherwise as text.", (1, 2, 10, 25)),
    "signed": ("Labels are negative or far apart.", (-20, -3, 0, 2_000_000_000)),
    "text": ("Labels are text of mixed case.", ("Cat", "ant", "b10", "b9", "cat")),
    "unicode": ("Labels are text beyond ASCII.", ("z", "\xe9", "\uff21", "\U0001f600")),
}
SCORES: dict[str, tuple[str, Sequence[float]]] = {
    "votes": ("Scores are 0 or 1.", (0, 1)),
    "grades": ("Scores are 1 to 5.", range(1, 6)),
    "tenths": ("Scores are tenths.", [k / 10 for k in range(11)]),
    "margins": ("Scores are -12 to 12.", range(-12, 13)),
    "spread": ("Scores are thousandths, with few ties.", [k / 1000 for k in range(1000)]),
    "zeros": ("Scores are -1, 1 and zeros of both signs, which tie.", (-1, -0.0, 0.0, 1)),
    "huge": ("Scores are huge.", (-1.7e308, -1e300, 1e39, 1e40, 1e300, 1.7e308)),
    "long": ("Scores are whole, and too long for single precision.", range(2**40, 2**40 + 5)),
    "adjacent": ("Scores are adjacent doubles.", [0.5 + k * 2.0**-53 for k in range(5)]),
    "near": ("Scores are 1e-9 apart.", (0.7, 0.700000001, 0.700000002, 0.700000003)),
    "tiny": ("Scores are tiny.", (0, 1e-300, 1e-60, 1e-50, 1e-20)),
}


def _predictions(recipe: Recipe, n: int, labels: Sequence[Label]) -> None:
    """Each side may lack a label or two that the other has."""
    draws = recipe.draws
    sides = [draws.shuffled(labels)[draws.choice((0, 0, 0, 1)) :] for _ in range(2)]
    true, guesses = (picks(draws, side, n) for side in sides)
    skill = draws.choice((0, 1, 2, 3))
    rolls = zip(true, guesses, draws.integers(n, 4), strict=True)
    recipe.fields |= {"y_true": true, "y_pred": [t if r < skill else g for t, g, r in rolls]}


def _table(recipe: Recipe, n: int, *names: str) -> int:
    width = recipe.draws.between(2, 4)
    recipe.describe("table", "Each sample has a row of 0 and 1.")
    recipe.fields |= {name: recipe.draws.rows(n, width, 2) for name in names}
    return width


def _some_labels(recipe: Recipe, labels: Sequence[Label]) -> None:
    """Always with one that occurs in the truth, if it is a flat list."""
    first = recipe.fields["y_true"][0]
    chosen = recipe.draws.shuffled(labels)[recipe.draws.between(0, len(labels) - 1) :]
    if not isinstance(first, list) and first not in chosen:
        chosen.append(first)
    recipe.option("labels", chosen, "labels")


def accuracy(recipe: Recipe, n: int) -> None:
    if recipe.one_in(6):
        _table(recipe, n, "y_true", "y_pred")
    else:
        _predictions(recipe, n, recipe.kind(PAIRS | CLASSES))
    if recipe.one_in(4):
        recipe.option("normalize", False, "count")
    recipe.maybe_weights(n)


def confusion(recipe: Recipe, n: int) -> None:
    labels = recipe.kind(CLASSES | {"binary": PAIRS["binary"]})
    _predictions(recipe, n, labels)
    if recipe.one_in(4):
        _some_labels(recipe, labels)
    if recipe.one_in(3):
        recipe.option("normalize", recipe.draws.choice(("true", "pred", "all")))
    recipe.maybe_weights(n)


def ratio(recipe: Recipe, n: int) -> None:
    average = recipe.draws.choice(
        ("binary", "macro", "none") * 2 + ("micro", "weighted", "samples")
    )
    labels: Sequence[Label]
    if average == "samples" or (average != "binary" and recipe.one_in(8)):
        labels = range(_table(recipe, n, "y_true", "y_pred"))
    else:
        labels = recipe.kind(PAIRS if average == "binary" else CLASSES)
        _predictions(recipe, n, labels)
    if average == "binary":
        _maybe_positive_label(recipe, labels, needed=1 not in labels)
    else:
        recipe.option("average", average)
        if recipe.one_in(2 if average == "micro" else 4):
            _some_labels(recipe, labels)
    if recipe.one_in(3):
        value = recipe.draws.choice((0, 1, 1, "NaN", "NaN"))
        recipe.option("zero_division", value, f"undefined-{value}".lower())
    recipe.maybe_weights(n)


def _maybe_positive_label(recipe: Recipe, labels: Sequence[Label], *, needed: bool) -> None:
    if needed or recipe.one_in(6):
        recipe.option("pos_label", recipe.draws.choice(labels), "pos-label")


def _ranking(recipe: Recipe, n: int) -> Sequence[Label]:
    """Higher scores are likelier to be of the last label, or the first, or neither."""
    draws, values = recipe.draws, recipe.kind(SCORES)
    labels = recipe.kind(PAIRS if recipe.one_in(3) else {"binary": PAIRS["binary"]})
    ranks, skill = draws.integers(n, len(values)), draws.choice((-1, 0, 1, 1, 2))
    noise = draws.integers(n, 2 * len(values))
    above = (skill * (2 * r + 1 - len(values)) + 2 * e for r, e in zip(ranks, noise, strict=True))
    true = [labels[value >= 2 * len(values)] for value in above]
    recipe.fields |= {"y_true": true, "y_score": [values[rank] for rank in ranks]}
    return labels


def curve(op: str, recipe: Recipe, n: int) -> None:
    labels = _ranking(recipe, n)
    _maybe_positive_label(recipe, labels, needed=tuple(labels) not in ((0, 1), (-1, 1)))
    if recipe.one_in(2 if op == "roc_curve" else 3):
        is_thinned = op != "roc_curve"
        recipe.option("drop_intermediate", is_thinned, "thinned" if is_thinned else "every-point")
    recipe.maybe_weights(n)


def _probabilities(recipe: Recipe, n: int) -> Sequence[Label]:
    """Each row is the votes of a small forest, and each class has a sample if there is room."""
    labels = recipe.kind({name: kind for name, kind in CLASSES.items() if name != "twelve"})
    draws, trees = recipe.draws, recipe.draws.choice((2, 4, 5, 10))
    recipe.describe("votes", f"Scores are the shares of {trees} votes.")
    true = draws.shuffled([*labels, *picks(draws, labels, n)][: max(n, len(labels))])
    ballots = [picks(draws, [*labels, label], trees) for label in true]
    scores = [[ballot.count(label) / trees for label in labels] for ballot in ballots]
    recipe.fields |= {"y_true": true, "y_score": scores}
    return labels


def _scored_table(recipe: Recipe, n: int) -> None:
    width, values = _table(recipe, n, "y_true"), recipe.kind(SCORES)
    recipe.fields["y_score"] = [picks(recipe.draws, values, width) for _ in range(n)]
    recipe.option("average", recipe.draws.choice(("micro", "macro", "weighted", "samples", "none")))


def roc_auc(recipe: Recipe, n: int) -> None:
    if recipe.one_in(3):
        labels, scheme = _probabilities(recipe, min(n, 140)), recipe.draws.choice(("ovr", "ovo"))
        recipe.option("multi_class", scheme)
        averages = ("macro", "weighted", "micro", "none")
        recipe.option("average", recipe.draws.choice(averages[: 4 if scheme == "ovr" else 2]))
        if recipe.one_in(4):
            true = recipe.fields["y_true"]
            recipe.fields["y_true"] = [labels[0] if y == labels[1] else y for y in true]
            recipe.option("labels", list(labels), "absent-class")
        if scheme == "ovo":
            return
    elif recipe.one_in(10):
        _scored_table(recipe, min(n, 40))
    else:
        _ranking(recipe, n)
        if recipe.one_in(6):
            recipe.option("max_fpr", recipe.draws.choice((0.1, 0.25, 0.5, 0.8, 1)), "partial")
    recipe.maybe_weights(len(recipe.fields["y_true"]))


def average_precision(recipe: Recipe, n: int) -> None:
    if recipe.one_in(6):
        _probabilities(recipe, min(n, 40))
        recipe.option(
            "average", recipe.draws.choice(("micro", "macro", "weighted", "samples", "none"))
        )
    elif recipe.one_in(8):
        _scored_table(recipe, min(n, 40))
    else:
        labels = _ranking(recipe, n)
        _maybe_positive_label(recipe, labels, needed=1 not in labels)
    recipe.maybe_weights(len(recipe.fields["y_true"]))


def auc(recipe: Recipe, n: int) -> None:
    values = recipe.kind(
        {
            "whole": ("Coordinates are -9 to 9.", range(-9, 10)),
            "tenths": ("Coordinates are tenths.", SCORES["tenths"][1]),
            "thousandths": ("Coordinates are thousandths.", SCORES["spread"][1]),
        }
    )
    falls = recipe.one_in(3)
    recipe.describe("falling" if falls else "rising", f"x never {'rises' if falls else 'falls'}.")
    x, y = (picks(recipe.draws, values, max(n, 2)) for _ in range(2))
    recipe.fields |= {"x": sorted(x, reverse=falls), "y": y}


RECIPES: dict[str, Callable[[Recipe, int], None]] = {
    "accuracy_score": accuracy,
    "confusion_matrix": confusion,
    **dict.fromkeys(RATIOS, ratio),
    **{op: partial(curve, op) for op in CURVES},
    "auc": auc,
    "roc_auc_score": roc_auc,
    "average_precision_score": average_precision,
}


def fresh(draws: Draws) -> Iterator[Draft]:
    return drawn_drafts(RECIPES, draws, tolerance_of)


FRESH = {"classification": fresh}
