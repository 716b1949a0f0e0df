"""The mistakes that ports make in splitting."""

from conformance.operations.splits.mistakes import refusals, shuffling, sizes, stratifying

MISTAKES = [
    m for topic in (sizes, stratifying, shuffling, refusals) for m in topic.mistake.mistakes
]
