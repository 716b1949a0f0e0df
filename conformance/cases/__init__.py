"""Stored cases: reading them, and choosing among them."""
