"""The two sides at one place in a document, and one way in which they differ there."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from harnessbook.contracts.places import Place, children, types_of, with_parts
from harnessbook.core.documents import Json
from harnessbook.core.masking import mask_text
from harnessbook.sources.schemas import Schema

# What a difference does to documents that were valid:
#   keeps       all stay valid
#   theory      all stay valid, but for those that already used a name which is now declared
#   narrows     some break, unless the rest of the schema had ruled them out
#   doubtful    the rules cannot tell
#   imposes     as doubtful, and never called compatible
#   unexamined  the comparison gave up
Effect = Literal["keeps", "theory", "narrows", "doubtful", "imposes", "unexamined"]


@dataclass(frozen=True)
class Pair:
    """All the subschemas that a value must meet, before and after.

    `path` leads to one such value in a document, and `field` is how people read that path.
    `pointer` is the nearest place in the compared `files`, and `when` the condition that holds.
    `guards` make that condition hold, each for the value so many steps along `path`.
    `settled` are the choices for which `old` and `new` already hold one branch.
    """

    old: tuple[Place, ...]
    new: tuple[Place, ...]
    files: tuple[Schema, Schema]
    path: tuple[str | int, ...] = ()
    field: str = ""
    pointer: str = ""
    when: str = ""
    guards: tuple[tuple[int, Place], ...] = ()
    settled: frozenset[tuple[Place, str]] = frozenset()

    @cached_property
    def before(self) -> list[Place]:
        return with_parts(list(self.old))

    @cached_property
    def after(self) -> list[Place]:
        return with_parts(list(self.new))

    @cached_property
    def shared_types(self) -> frozenset[str]:
        return types_of(self.before) & types_of(self.after)

    def children(self, keyword: str) -> tuple[list[Place], list[Place]]:
        return children(self.before, keyword), children(self.after, keyword)

    def below(self, step: str | int, shown: str, old: list[Place], new: list[Place]) -> "Pair":
        """`shown` is the step as people read it: a name, `*` for any name, or `[]` for any item."""
        field = self.field + (shown if isinstance(step, int) else f".{mask_text(shown)}")
        member = replace(self, path=(*self.path, step), field=field.removeprefix("."))
        return replace(member.within(old, new), settled=frozenset())

    def about(self, member: "Pair") -> "Pair":
        """This value, spoken of by one of its fields: a missing field is its object's fault."""
        return replace(self, field=member.field, pointer=member.pointer)

    def within(self, old: list[Place], new: list[Place]) -> "Pair":
        """Other subschemas for the same value."""
        inner = replace(self, old=tuple(old), new=tuple(new))
        return replace(inner, pointer=inner._described_at() or self.pointer)

    def provided(self, when: str, guard: Place | None) -> "Pair":
        guards = (*self.guards, (len(self.path), guard)) if guard else self.guards
        return replace(self, when=when, guards=guards)

    def _described_at(self) -> str | None:
        """Where the compared file describes the value, after its own references."""
        declared = (place for place in (*self.new, *self.old) if place.schema in self.files)
        ranked = sorted(declared, key=lambda place: place.value is False)
        if not ranked:
            return None
        chain = [ranked[0]]
        while (target := chain[-1].target) and target.schema in self.files and target not in chain:
            chain.append(target)
        return chain[-1].pointer

    def differs(
        self, effect: Effect, phrase: str, *, breach: Json = None, widens: bool | None = False
    ) -> "Difference":
        return Difference(self, effect, phrase, breach, widens)

    def loosens(self, phrase: str) -> "Difference":
        return self.differs("keeps", phrase, widens=True)


@dataclass(frozen=True, eq=False)
class Difference:
    """`phrase` continues a sentence that starts with the field.

    `breach` is a schema for values that fail by this very change, if one can be written.
    `widens` says that the new side accepts more; None means that only an example can tell.
    """

    pair: Pair
    effect: Effect
    phrase: str
    breach: Json
    widens: bool | None

    @property
    def is_risk(self) -> bool:
        return self.effect not in ("keeps", "theory")

    @property
    def sentence(self) -> str:
        subject = f"`{self.pair.field}`" if self.pair.field else "the document"
        text = f"{self.pair.when}, {subject}" if self.pair.when else subject
        return f"{text[0].upper()}{text[1:]} {self.phrase}."
