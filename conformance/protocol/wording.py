"""Lines that the families' explanations share."""

from collections.abc import Iterable

from conformance.protocol.family import Family

MOST_NUMBERS = 8


def numbers(values: Iterable[float]) -> str:
    """Short enough to read in a line."""
    words = [f"{value:.6g}" for value in values]
    return f"[{', '.join(words[:MOST_NUMBERS])}{', ...' * (len(words) > MOST_NUMBERS)}]"


def departs_at(family: Family, name: str, why: str) -> list[str]:
    stage = next(stage for stage in family.stages if stage.name == name)
    return ["", f"It departs at {name} ({stage.covers}):", f"  {why}", f"See docs/{stage.section}."]
