"""The reference's answers."""

from functools import partial

import lodestar_ref
from conformance.operations.classification.oracle import FIELDS, call

ANSWERS = {op: partial(call, lodestar_ref, op) for op in FIELDS}
