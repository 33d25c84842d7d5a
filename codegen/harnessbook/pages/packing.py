"""A page's sections in a fifth of their size, so that thousands can wait to be written."""

import hashlib
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import zstandard


def pack(parts: Iterable[object]) -> bytes:
    # zstandard's result holds on to a buffer as large as its input; a copy does not.
    return bytes(memoryview(zstandard.compress(pickle.dumps(list(parts)), 1)))


def digest_of(packed: bytes) -> bytes:
    return hashlib.sha256(packed).digest()


@dataclass(slots=True)
class Packed:
    """`read` may give other bytes, since anyone may empty a cache; then they are made `anew`."""

    digest: bytes
    read: Callable[[], bytes]
    anew: Callable[[], bytes]

    def unpack(self) -> list[Any]:
        data = self.read()
        if digest_of(data) != self.digest:
            data = self.anew()
            self.digest, self.read = digest_of(data), lambda: data
        parts: list[Any] = pickle.loads(zstandard.decompress(data))
        return parts
