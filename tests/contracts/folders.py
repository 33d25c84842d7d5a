"""Schema folders that exist only in memory."""

import json

from harnessbook.sources.schemas import parse_schemas


def folder_of(files):
    """From {file name: text, or a JSON value}."""
    texts = {n: v if isinstance(v, str) else json.dumps(v, indent=2) for n, v in files.items()}
    return parse_schemas(texts, texts.__getitem__, "specs/")
