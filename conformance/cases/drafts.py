"""A suite's requests: its family's own, then those that `conformance.mistakes.search` found."""

from pathlib import Path

import msgspec

from conformance.datasets.notes import with_power_spelt_out
from conformance.files import read_file
from conformance.operations import FAMILY_OF_SUITE, completed
from conformance.protocol.case import Draft
from conformance.protocol.family import Family


class Searched(msgspec.Struct, frozen=True):
    suite: str
    mistake: str
    draft: Draft


def drafts_of(suite: str) -> list[Draft]:
    """Each with the defaults of the fields that it leaves out."""
    family = FAMILY_OF_SUITE[suite]
    searched = (entry.draft for entry in read_searched(family) if entry.suite == suite)
    drafts = (*family.drafts[suite](), *searched)
    return [
        msgspec.structs.replace(
            draft,
            request=completed(draft.request),
            note=with_power_spelt_out(draft.note, draft.request["id"]),
        )
        for draft in drafts
    ]


def searched_path(family: Family) -> Path:
    return family.folder / "searched.jsonl"


def read_searched(family: Family) -> list[Searched]:
    path = searched_path(family)
    return msgspec.json.Decoder(Searched).decode_lines(read_file(path)) if path.exists() else []
