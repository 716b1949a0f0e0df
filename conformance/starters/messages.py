"""The operations' message types, reduced to what a template in any language needs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec
from msgspec import inspect as types

from conformance.operations import FAMILY_OF_OP, OPERATIONS
from conformance.protocol.case import NON_FINITE

MIXED = "mixed"
_SCALARS = {
    types.FloatType: "float",
    types.IntType: "int",
    types.BoolType: "bool",
    types.StrType: "str",
}


@dataclass(frozen=True)
class Field:
    name: str
    optional: bool
    type: types.Type

    @property
    def depth(self) -> int:
        """How many lists are around the `leaf`."""
        return _peeled(self.type)[0]

    @property
    def leaf(self) -> str:
        """float, int, bool or str; or mixed, for a field that has to stay a JSON value."""
        return _peeled(self.type)[1]

    @property
    def scalars(self) -> set[str]:
        """The kinds of value at any depth."""
        return {kind for part in _parts(self.type) if (kind := _scalar(part))}

    @property
    def can_be_non_finite(self) -> bool:
        """Whether a "NaN" in it is a number. In a list of labels it is text."""
        literals = (p.values for p in _parts(self.type) if isinstance(p, types.LiteralType))
        return any(set(values) & set(NON_FINITE) for values in literals)

    @property
    def shape(self) -> str:
        """For a comment, with the strings that it may hold."""
        return _spelled(self.type, {"list": "list[{}]", "dict": "dict[str, {}]"}, literals=True)

    @property
    def needs_comment(self) -> bool:
        return self.leaf == MIXED or '"' in self.shape

    def spelled(self, words: dict[str, str]) -> str:
        """In a language with unions. `words` has its "list", "dict", "message" and scalars."""
        return _spelled(self.type, words, literals=False)

    def nested(self, leaves: dict[str, str], around: str) -> str:
        """In a language without unions. `around` is its list, as in "Vec<{}>"."""
        spelling = leaves[self.leaf]
        for _ in range(self.depth):
            spelling = around.format(spelling)
        return spelling


@dataclass(frozen=True)
class Message:
    name: str
    summary: str
    fields: list[Field]
    """The optional ones last."""


@dataclass(frozen=True)
class Signature:
    name: str
    spec: str
    request: Message
    answer: Message


def signatures(names: Iterable[str]) -> list[Signature]:
    wanted = set(names)
    return [
        Signature(
            name,
            FAMILY_OF_OP[name].spec,
            _message(f"{pascal_case(name)}Request", operation.request_type),
            _message(f"{pascal_case(name)}Answer", operation.answer_type),
        )
        for name, operation in OPERATIONS.items()
        if name in wanted
    ]


def pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def camel_case(name: str) -> str:
    return name[0].lower() + pascal_case(name)[1:]


def _message(name: str, message: type[msgspec.Struct]) -> Message:
    fields = [
        Field(field.name, field.default in (None, msgspec.UNSET), types.type_info(field.type))
        for field in msgspec.structs.fields(message)
    ]
    summary = " ".join((message.__doc__ or "").split())
    return Message(name, summary, sorted(fields, key=lambda field: field.optional))


def _choices(kind: types.Type) -> list[types.Type]:
    every = kind.types if isinstance(kind, types.UnionType) else (kind,)
    return [one for one in every if not isinstance(one, types.NoneType)]


def _scalar(kind: types.Type) -> str | None:
    if isinstance(kind, types.LiteralType):
        return "float" if set(kind.values) <= set(NON_FINITE) else type(kind.values[0]).__name__
    return _SCALARS.get(type(kind))


def _parts(kind: types.Type) -> Iterator[types.Type]:
    for one in _choices(kind):
        yield one
        if isinstance(one, types.ListType):
            yield from _parts(one.item_type)
        elif isinstance(one, types.DictType):
            yield from _parts(one.value_type)
        elif isinstance(one, types.StructType):
            yield from (part for field in one.fields for part in _parts(field.type))


def _peeled(kind: types.Type) -> tuple[int, str]:
    first, *others = choices = _choices(kind)
    if isinstance(first, types.ListType) and not others:
        depth, leaf = _peeled(first.item_type)
        return (0 if leaf == MIXED else depth + 1), leaf
    scalars = {_scalar(one) or MIXED for one in choices}
    return 0, scalars.pop() if len(scalars) == 1 else MIXED


def _spelled(kind: types.Type, words: dict[str, str], *, literals: bool) -> str:
    def spell(one: types.Type) -> str:
        if isinstance(one, types.ListType):
            return words["list"].format(_spelled(one.item_type, words, literals=literals))
        if isinstance(one, types.DictType):
            return words["dict"].format(_spelled(one.value_type, words, literals=literals))
        if isinstance(one, types.LiteralType) and literals and _scalar(one) != "float":
            return " | ".join(msgspec.json.encode(value).decode() for value in one.values)
        if isinstance(one, types.StructType) and literals:
            tag = [f'{one.tag_field}: "{one.tag}"'] if one.tag_field else []
            return f"{{{', '.join([*tag, *(field.name for field in one.fields)])}}}"
        name = _scalar(one) or "message"
        return words.get(name, name)

    return " | ".join(dict.fromkeys(map(spell, _choices(kind))))
