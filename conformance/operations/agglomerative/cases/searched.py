"""Requests that `conformance.mistakes.search` found with the catalogue, kept so that they never move."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from conformance.cases.model import Draft
from conformance.files import read_file

SEARCHED = Path(__file__).with_name("searched.jsonl")


class Searched(msgspec.Struct, frozen=True):
    suite: str
    mistake: str
    draft: Draft


def read_searched() -> list[Searched]:
    return msgspec.json.Decoder(Searched).decode_lines(read_file(SEARCHED))


def drafts(suite: str) -> Iterator[Draft]:
    return (entry.draft for entry in read_searched() if entry.suite == suite)
