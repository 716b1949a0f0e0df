"""The reference's answers."""

from conformance.operations.splits import FOLDS, SPLIT, STRATIFIED
from conformance.protocol.case import Request
from lodestar_ref.splits.folds import k_fold, stratified_k_fold
from lodestar_ref.splits.holdout import split_indices

ANSWERS = {
    SPLIT: lambda **fields: split_indices(**fields)._asdict(),
    FOLDS: lambda **fields: {"tests": k_fold(**fields)},
    STRATIFIED: lambda **fields: {"tests": stratified_k_fold(**fields)},
}


def check_gradable(request: Request) -> None:
    if request["shuffle"] and "random_state" not in request:
        raise ValueError("a shuffled split has no one answer without random_state")
