"""Tells that a place still holds a page, without making the page or reading it back."""

from collections.abc import Callable, Mapping


class Ledger:
    """A file's `recipe` is the same only while its bytes would be; None where nobody can say.

    Its `mark` is what the place shows of it and changes with it: times on disk, or an id in git.
    """

    def __init__(
        self, recipe: Callable[[str], bytes | None], earlier: Mapping[bytes, object]
    ) -> None:
        self._recipe, self._earlier = recipe, earlier
        self.marks: dict[bytes, object] = {}

    def holds(self, name: str, mark: object) -> bool:
        recipe = self._recipe(name) if mark else None
        if recipe is None or self._earlier.get(recipe) != mark:
            return False
        self.marks[recipe] = mark
        return True

    def note(self, name: str, mark: object) -> None:
        if recipe := self._recipe(name):
            self.marks[recipe] = mark
