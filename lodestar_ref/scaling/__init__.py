"""Scaling each feature on its own."""
