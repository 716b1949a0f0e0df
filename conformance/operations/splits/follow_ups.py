"""Further requests, which show whether a port shuffles and uses its seed."""

from conformance.operations.splits import FOLDS, SPLIT, STRATIFIED
from conformance.operations.splits.legality.shuffling import SHUFFLING

FOLLOW_UPS = dict.fromkeys((SPLIT, FOLDS, STRATIFIED), SHUFFLING)
