"""Tells whether plain values have changed."""

import hashlib


def digest(*facts: object) -> bytes:
    """Of values whose `repr` says all about them."""
    return hashlib.sha256(ascii(facts).encode()).digest()
