"""Python names for schemas and their parts. Each depends on its own schema alone."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Container, Iterable

from harnessbook.core.masking import mask_text
from harnessbook.sources.schemas import Schema

# What generated modules import or inherit, so no class of theirs may be called so.
_TAKEN_CLASS_NAMES = frozenset(
    {"Annotated", "Any", "BaseModel", "ConfigDict", "Field", "Literal", "MISSING"}
    | {"Model", "RootModel", "ValueModel", "I", "O"}
    | {name for name in dir(builtins) if name[0].isupper()}
)
_TAKEN_MODULE_NAMES = frozenset({"model_for", "import_module"})
# A field so named would hide a method of the model, or a type in the annotations below it.
_TAKEN_FIELD_NAMES = _TAKEN_CLASS_NAMES | {
    *("bool", "dict", "float", "int", "list", "str", "Config", "l", "mro", "register", "self"),
    *("construct", "copy", "from_file", "from_orm", "json", "parse_file", "parse_obj"),
    *("parse_raw", "schema", "schema_json", "update_forward_refs", "validate"),
    *("model_computed_fields", "model_config", "model_construct", "model_copy", "model_dump"),
    *("model_dump_json", "model_extra", "model_fields", "model_fields_set", "model_json_schema"),
    *("model_parametrized_name", "model_post_init", "model_rebuild", "model_validate"),
    *("model_validate_json", "model_validate_strings"),
}
# Endings after which dropping the `s` may not give the singular: `statuses`, `caches`, `analysis`.
_UNCLEAR_PLURAL = re.compile(r"([sxzvo]|[cs]h)es$|[suia]s$|ics$|[sS]eries$|[nN]ews$")
_LONGEST_NAME = 60


def words_of(text: str) -> list[str]:
    """The runs of letters and digits in `text`, as Python would normalise them."""
    normal = unicodedata.normalize("NFKC", text)
    spaced = "".join(char if char != "_" and f"a{char}".isidentifier() else " " for char in normal)
    return unicodedata.normalize("NFKC", spaced[:_LONGEST_NAME]).split()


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
    return usable_class_name(pascal_case(mask_text(schema.title or "")) or pascal_case(schema.stem))


def module_name(schema: Schema) -> str:
    """Sub-folders become prefixes: `events/run-started` is `events_run_started`."""
    name = "_".join(filter(None, map(snake_case, schema.stem.split("/"))))
    name = name.encode("ascii", "backslashreplace").decode().replace("\\", "")[:200]
    if not name[:1].isidentifier():
        name = f"schema_{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in _TAKEN_MODULE_NAMES else name


def item_name(name: str) -> str:
    """The name for one item of the list called `name`."""
    if not name.endswith("s") or _UNCLEAR_PLURAL.search(name):
        return f"{name}Item"
    return re.sub("ies$", "y", name) if name.endswith("ies") else name[:-1]


def distinct_name(name: str, taken: Container[str]) -> str:
    """`name`, or else `nameVariantB`, `nameVariantC` and so on."""
    found, number = name, 0
    while found in taken:
        number += 1
        found = f"{name}Variant{'Z' * (number // 26)}{chr(ord('A') + number % 26)}"
    return found


def renamed_fields(names: Iterable[str], classes: Container[str]) -> dict[str, str]:
    """Attribute names for those of `names` that cannot be one as they stand."""

    def usable(name: str) -> bool:
        reserved = keyword.iskeyword(name) or name in _TAKEN_FIELD_NAMES or name in classes
        plain = name.isidentifier() and unicodedata.is_normalized("NFKC", name)
        return plain and not reserved and not name.startswith("_")

    taken = set(names)
    renamed = {}
    for name in sorted(name for name in taken if not usable(name)):
        attribute = "_".join(words_of(name)) or "field"
        if not attribute[0].isidentifier():
            attribute = f"field_{attribute}"
        while attribute in taken or not usable(attribute):
            attribute += "_"
        taken.add(attribute)
        renamed[name] = attribute
    return renamed
