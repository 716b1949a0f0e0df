"""The conformance harness. Data goes one way:

datasets -> cases -> runner (any adapter) -> verdicts -> results -> reports
"""
