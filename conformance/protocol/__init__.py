"""The words that all parts share: cases, verdicts, operations and mistakes."""
