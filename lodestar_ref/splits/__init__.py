"""Dividing samples for training and testing. See docs/spec-splits.md."""
