"""Scores of predicted labels and of ranked samples. See docs/spec-classification.md."""
