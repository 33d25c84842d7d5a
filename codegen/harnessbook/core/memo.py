"""Small results that one command hands on to the next."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Memo:
    """Only what is in `now` is handed on, so what is no longer needed goes."""

    earlier: dict[Any, Any] = field(default_factory=dict)
    now: dict[Any, Any] = field(default_factory=dict)

    def recall(self, key: Hashable, make: Callable[[], _Value]) -> _Value:
        value: _Value = self.earlier[key] if key in self.earlier else make()
        self.now[key] = value
        return value
