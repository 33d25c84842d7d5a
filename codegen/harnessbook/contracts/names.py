"""Python names for schemas and their parts. Each depends on its own schema alone."""

import builtins
import keyword
import re
import unicodedata

from harnessbook.sources.schemas import Schema

# What generated modules import or inherit, so no class of theirs may be called so.
_TAKEN_CLASS_NAMES = frozenset(
    {"Annotated", "Any", "BaseModel", "ClassVar", "ConfigDict", "Field", "Literal", "MISSING"}
    | {"Model", "RootModel", "TYPE_CHECKING", "TypeAlias", "TypeAliasType", "Union", "ValueModel"}
    | {name for name in dir(builtins) if name[0].isupper()}
)
_TAKEN_MODULE_NAMES = frozenset({"model_for", "load"})
_LONGEST_NAME = 60


def words_of(text: str) -> list[str]:
    """The runs of letters and digits in `text`, as Python would normalise them."""
    normal = unicodedata.normalize("NFKC", text)
    spaced = "".join(char if char != "_" and f"a{char}".isidentifier() else " " for char in normal)
    return spaced[:_LONGEST_NAME].split()


def pascal_case(text: str) -> str:
    joined = "".join(word[0].upper() + word[1:] for word in words_of(text))
    return unicodedata.normalize("NFKC", joined)


def snake_case(text: str) -> str:
    split = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    return "_".join(words_of(split.lower()))


def usable_class_name(name: str) -> str:
    if not name[:1].isidentifier():
        name = f"Schema{name}"
    return f"{name}Schema" if name in _TAKEN_CLASS_NAMES else name


def class_name(schema: Schema) -> str:
    """The root class that the package exports: the title, or else the file's name."""
    return usable_class_name(pascal_case(schema.title or "") or pascal_case(schema.stem))


def module_name(schema: Schema) -> str:
    """Sub-folders become prefixes: `events/run-started` is `events_run_started`."""
    name = "_".join(filter(None, map(snake_case, schema.stem.split("/"))))
    name = name.encode("ascii", "backslashreplace").decode().replace("\\", "")[:200]
    if not name[:1].isidentifier():
        name = f"schema_{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in _TAKEN_MODULE_NAMES else name
