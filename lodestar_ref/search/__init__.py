"""Searching for parameters by cross-validation. See docs/spec-search.md."""
