"""JSON Schemas for a case, a request, a reply and the manifest, made from the types that we read."""

from typing import Any

import msgspec

from conformance.cases.layout import PAIRS
from conformance.cases.model import Case, Manifest
from conformance.operations import OPERATIONS

Schema = dict[str, Any]


class Refusal(msgspec.Struct):
    """The input is bad. The wording is free."""

    error: str


class Unsupported(msgspec.Struct):
    """The feature is missing. Never a pass."""

    unsupported: str


def schema_files(*, flat: bool = False) -> dict[str, bytes]:
    """`flat` changes stored cases only; the protocol always has rows."""
    schemas = {
        "case": _case_schema(flat),
        "request": _any_of([operation.request_type for operation in OPERATIONS]),
        "reply": _any_of(_answer_types())
        | {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}},
        "manifest": msgspec.json.schema(Manifest),
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"schemas/{name}.schema.json": msgspec.json.format(msgspec.json.encode(dialect | schema))
        + b"\n"
        for name, schema in schemas.items()
    }


def _answer_types() -> list[type]:
    return [*dict.fromkeys(operation.answer_type for operation in OPERATIONS), Refusal, Unsupported]


def _any_of(types: list[type]) -> Schema:
    references, definitions = msgspec.json.schema_components(types)
    return {"anyOf": list(references), "$defs": definitions}


def _case_schema(flat: bool) -> Schema:
    schema = msgspec.json.schema(Case)
    requests = _any_of([operation.request_type for operation in OPERATIONS])
    answers = _any_of(_answer_types())
    definitions = schema["$defs"] = schema["$defs"] | requests.pop("$defs") | answers.pop("$defs")
    definitions["Case"]["properties"] |= {"request": requests, "expected": answers}
    definitions["OtherAnswer"]["properties"]["expected"] = answers
    for definition in definitions.values() if flat else ():
        properties = definition["properties"]
        for name in properties.keys() & {"samples", *PAIRS}:
            properties[name] = {"type": "array", "items": properties[name]["items"]["items"]}
        if "samples" in properties:
            properties |= {name: {"type": "integer"} for name in ("sample_count", "feature_count")}
            definition["required"] += ["sample_count", "feature_count"]
    return schema
