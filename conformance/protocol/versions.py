"""scikit-learn's version numbers."""

import re


def minor_version(version: str) -> str:
    """ "1.2" for "1.2.2"."""
    return ".".join(version.split(".")[:2])


def version_order(version: str) -> list[int]:
    """A key that sorts 1.9 before 1.10."""
    return [int(number) for number in re.findall("[0-9]{1,9}", version)]
