"""Spectral clustering. docs/spec-spectral.md has the rules."""
