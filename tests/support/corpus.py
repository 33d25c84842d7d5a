"""Where the corpus of other people's files is, if this checkout has one beside it."""

from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parents[2]
CORPUS = (REPO.parent / "shared" / "corpus").resolve()
HARNESS = CORPUS / "ultimate-pi" / ".pi" / "harness"

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus in ../shared/corpus")
