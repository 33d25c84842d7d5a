"""Tells that a place still holds a page, without making the page or reading it back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from harnessbook.core.memo import Memo


@dataclass(frozen=True)
class Ledger:
    """A file's `recipe` is the same only while its bytes would be; None where nobody can say.

    Its `mark` is what the place shows of it and changes with it: times on disk, or an id in git.
    """

    recipe: Callable[[str], bytes | None] = lambda _: None
    marks: Memo = field(default_factory=Memo)

    def holds(self, name: str, mark: object) -> bool:
        recipe = self.recipe(name) if mark else None
        if recipe is None or self.marks.earlier.get(recipe) != mark:
            return False
        self.marks.now[recipe] = mark
        return True

    def note(self, name: str, mark: object) -> None:
        if recipe := self.recipe(name):
            self.marks.now[recipe] = mark
