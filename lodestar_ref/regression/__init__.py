"""Scores of predicted numbers. See docs/spec-regression.md."""
