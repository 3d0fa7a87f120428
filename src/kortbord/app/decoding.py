"""Checked JSON into dataclasses, by their type annotations. Pydantic cannot run in the pocket app."""

import dataclasses
import json
from collections.abc import Callable
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from kortbord.app.errors import Unreadable, bad_request
from kortbord.core import Json, quoted

Decoder = Callable[[Any, str], Any]
"""Takes a value and the name of its place. Raises `bad_request`."""

_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


def left_out() -> Any:
    """The `default_factory` of a field for which null means something else than saying nothing."""
    return ...


def given(decoded: Any) -> Json:
    """The fields of a dataclass, but for those that were `left_out`."""
    values = ((field.name, getattr(decoded, field.name)) for field in dataclasses.fields(decoded))
    return {name: value for name, value in values if value is not ...}


def decode(kind: Any, text: str | bytes, place: str) -> Any:
    try:
        value = json.loads(text)
    except UnicodeDecodeError:
        raise Unreadable from None
    except (ValueError, RecursionError):
        raise bad_request(place, "must be JSON") from None
    return _decoder(kind)(value, place)


def encode(value: object) -> str:
    """In ASCII, so that any name fits a database of any encoding."""
    return json.dumps(value, separators=(",", ":"), default=given)


@cache
def _decoder(kind: Any) -> Decoder:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return _anything
    if origin is Literal:
        return partial(_one_of, parts)
    if origin in (Union, UnionType):
        return partial(
            _first_that_fits, [_decoder(part) for part in parts if part is not NoneType], NoneType in parts
        )
    if origin is list or (origin is tuple and parts[-1] is ...):
        return partial(_sequence, origin, _decoder(parts[0]), None)
    if origin is tuple:
        return partial(_sequence, tuple, _decoder(parts[0]), len(parts))
    if origin is dict:
        return partial(_mapping, _decoder(parts[1]))
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        hints, fields = get_type_hints(kind), dataclasses.fields(kind)
        required = [one.name for one in fields if one.default is one.default_factory is dataclasses.MISSING]
        return partial(_instance, kind, {one.name: _decoder(hints[one.name]) for one in fields}, required)
    return partial(_plain, kind)


def _anything(value: Any, place: str) -> Any:
    """As long as it can be written out again."""
    try:
        return json.loads(json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        raise bad_request(place, "must be plain JSON") from None


def _plain(kind: type, value: Any, place: str) -> Any:
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise bad_request(place, f"must be {_NAMES[kind]}")
    # JSON can spell half a surrogate pair, which could not be written out again.
    return value.encode(errors="replace").decode() if kind is str else value


def _one_of(words: tuple[Any, ...], value: Any, place: str) -> Any:
    if value not in words:
        raise bad_request(place, f"must be {' or '.join(map(repr, words))}")
    return value


def _first_that_fits(decoders: list[Decoder], may_be_null: bool, value: Any, place: str) -> Any:
    if value is None and may_be_null:
        return None
    for decoder in decoders[:-1]:
        try:
            return decoder(value, place)
        except ValueError:
            continue
    return decoders[-1](value, place)


def _sequence(kind: type, decoder: Decoder, length: int | None, value: Any, place: str) -> Any:
    if length not in (None, len(_plain(list, value, place))):
        raise bad_request(place, f"must have {length} items")
    return kind(decoder(item, f"{place}.{index}") for index, item in enumerate(value))


def _mapping(decoder: Decoder, value: Any, place: str) -> Json:
    return {_plain(str, key, place): decoder(item, place) for key, item in _plain(dict, value, place).items()}


def _instance(kind: type, decoders: dict[str, Decoder], required: list[str], value: Any, place: str) -> Any:
    """An unknown field, such as `seed`, is refused rather than ignored."""
    for name in _plain(dict, value, place):
        if name not in decoders:
            raise bad_request(place, f"has no field {quoted(name)}")
    for name in required:
        if name not in value:
            raise bad_request(f"{place}.{name}", "is missing")
    return kind(**{name: decoders[name](item, f"{place}.{name}") for name, item in value.items()})
