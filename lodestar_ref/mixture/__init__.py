"""Gaussian mixtures, fitted by expectation-maximisation. docs/spec-mixture.md has the rules."""
