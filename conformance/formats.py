"""The version of every stored format, and reading that tells a newer file from a damaged one."""

from typing import TypeVar

import msgspec

from conformance.errors import CannotJudgeError

FORMAT = 1
"""Shared by fixtures, baselines and results."""

Document = TypeVar("Document")


class _Versioned(msgspec.Struct):
    format: int = FORMAT


def decode(data: bytes, kind: type[Document], where: str) -> Document:
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > FORMAT:
            raise CannotJudgeError(
                f"{where} has format version {version}, and this release reads up to {FORMAT}; "
                "upgrade lodestar-ref"
            )
        return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError) as error:
        raise CannotJudgeError(f"{where} is damaged or of another kind: {error}") from None
