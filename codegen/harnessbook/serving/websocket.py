"""The part of RFC 6455 that a server needs if it only ever sends text."""

import base64
import hashlib
import struct

_HANDSHAKE_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_WHOLE_TEXT = 0x81


def accept_key(offered: str) -> str:
    digest = hashlib.sha1((offered + _HANDSHAKE_SUFFIX).encode(), usedforsecurity=False)
    return base64.b64encode(digest.digest()).decode()


def text_frame(text: str) -> bytes:
    data = text.encode()
    if len(data) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, len(data)) + data
    if len(data) < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, len(data)) + data
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, len(data)) + data
