"""The base classes. Field types only give the shape: the source schema decides what is valid."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from os import PathLike
from typing import Any, Self

import jsonschema_rs
from pydantic import (
    MISSING,
    BaseModel,
    ConfigDict,
    RootModel,
    ValidationError,
    model_validator,
)
from pydantic_core import InitErrorDetails, PydanticCustomError

from ._files import read_data

_Location = tuple[str | int, ...]

_MAX_DEPTH = 200
_MAX_INT64 = 2**63
# Set while the outermost model validates, so that nested ones need not convert their data again.
_converted: ContextVar[bool] = ContextVar("converted", default=False)


class _Checked(BaseModel):
    model_config = ConfigDict(defer_build=True, protected_namespaces=(), serialize_by_alias=True)

    @classmethod
    def from_file(cls, path: str | PathLike[str]) -> Self:
        """Load a JSON file, or a YAML 1.2 file if PyYAML is installed."""
        return cls.model_validate(read_data(path))

    @model_validator(mode="wrap")
    @classmethod
    def _check_schema(cls, data: Any, build: Callable[[Any], Self]) -> Self:
        if not _converted.get():
            data = _as_json(data, (), cls.__name__)
        validator = _validator(cls)
        if not validator.is_valid(data):
            details = [one for error in validator.iter_errors(data) for one in _details(error)]
            raise ValidationError.from_exception_data(cls.__name__, details)
        token = _converted.set(True)
        try:
            return build(data)
        finally:
            _converted.reset(token)


class Model(_Checked):
    """An object. An optional field that is absent holds `pydantic.MISSING`, and is not dumped."""

    model_config = ConfigDict(extra="allow")

    def __init__(self, /, **fields: Any) -> None:
        """Takes a renamed field, such as `class_`, by either of its names."""
        type(self).model_rebuild()
        for name, field in type(self).model_fields.items():
            if field.alias is not None and name in fields and field.alias not in fields:
                fields[field.alias] = fields.pop(name)
        super().__init__(**fields)

    # Keeps Pydantic from passing documents through `__init__`: their keys are never renamed.
    vars(__init__)["__pydantic_base_init__"] = True


class ValueModel(_Checked, RootModel[Any]):
    """A document that need not be an object. Its value is in `root`."""


@cache
def _contract(module: str) -> Any:
    return json.loads((files(__package__) / "_schemas" / f"{module}.json").read_bytes())


@cache
def _validator(model: type) -> jsonschema_rs.Validator:
    """For a user's subclass, that of the generated class."""
    prefix = f"{__package__}."
    generated = next(base for base in model.__mro__ if base.__module__.startswith(prefix))
    contract = _contract(generated.__module__.removeprefix(prefix))
    needed = [contract, *map(_contract, contract["needs"])]
    return jsonschema_rs.validator_for(
        {"$ref": contract["classes"][generated.__name__]},
        registry=jsonschema_rs.Registry([(one["uri"], one["schema"]) for one in needed]),
        validate_formats=False,
        offline=True,
    )


def _as_json(value: Any, location: _Location, title: str) -> Any:
    """Plain JSON data from Python values, which may hold models."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        # Such a float is a whole number, but too large for Pydantic to take as an `int`.
        return int(value) if abs(value) >= _MAX_INT64 else value
    if isinstance(value, BaseModel):
        return _as_json(value.model_dump(by_alias=True), location, title)
    message = "Input should be a JSON value"
    if len(location) > _MAX_DEPTH:
        message = "Input is nested too deeply"
    elif isinstance(value, list | tuple):
        return [_as_json(item, (*location, index), title) for index, item in enumerate(value)]
    elif isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        present = ((key, item) for key, item in value.items() if item is not MISSING)
        return {key: _as_json(item, (*location, key), title) for key, item in present}
    raise ValidationError.from_exception_data(title, [_custom("json", message, location, value)])


def _details(error: jsonschema_rs.ValidationError) -> Iterator[InitErrorDetails]:
    location: _Location = tuple(error.instance_path)
    keyword, value = error.kind.name, error.instance
    if keyword == "required":
        yield {"type": "missing", "loc": (*location, error.kind.value), "input": value}
    elif keyword in ("additionalProperties", "unevaluatedProperties") and isinstance(value, dict):
        for name in error.kind.as_dict()["unexpected"]:
            yield {"type": "extra_forbidden", "loc": (*location, name), "input": value[name]}
    elif inner := _only_fitting_branch(error):
        for each in inner:
            yield from _details(each)
    else:
        yield _custom(keyword, error.message, location, value)


def _only_fitting_branch(error: jsonschema_rs.ValidationError) -> list[Any]:
    """Where the value has the type of one `anyOf` or `oneOf` branch, its errors say the most."""
    fitting = [
        errors
        for errors in getattr(error.kind, "context", ())
        if not any(e.kind.name == "type" and e.instance_path == error.instance_path for e in errors)
    ]
    return fitting[0] if len(fitting) == 1 else []


def _custom(kind: Any, message: str, location: _Location, value: Any) -> InitErrorDetails:
    error = PydanticCustomError(kind, "{message}", {"message": message})
    return {"type": error, "loc": location, "input": value}
