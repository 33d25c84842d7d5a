"""Serves a preview on loopback, and tells each open page when there is a new one."""

import errno
import json
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socket import socket
from socketserver import ThreadingTCPServer
from urllib.parse import quote, unquote

from harnessbook.core.errors import HarnessbookError
from harnessbook.serving import websocket
from harnessbook.serving.preview import SOCKET_PREFIX, Answer, Preview

_ADDRESS = "127.0.0.1"
# Any port, so that a forwarded one works.
_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?", re.IGNORECASE)
_REFUSED = Answer(HTTPStatus.FORBIDDEN, "text/plain", b"Open this preview at localhost.\n")


class PreviewServer(ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # There it would share a busy port.
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        """Takes the port at once. Requests wait until `answering`."""
        try:
            super().__init__((_ADDRESS, port), _Handler)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            cause = "is in use" if busy else f"cannot be opened ({error.strerror})"
            raise HarnessbookError(
                f"Port {port} {cause}; give --port another, or 0 for any free one."
            ) from error
        self.url = f"http://{_ADDRESS}:{self.server_address[1]}/"
        self.preview = Preview({}, {})
        self._open_pages: dict[socket, str] = {}
        self._lock = threading.Lock()

    @contextmanager
    def answering(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=[0.25], daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()

    def show(self, preview: Preview) -> None:
        with self._lock:
            self.preview = preview
            for connection, path in self._open_pages.items():
                self._tell(connection, path)

    @contextmanager
    def telling(self, connection: socket, path: str) -> Iterator[None]:
        """Tells at once too: the site may have changed since the page was fetched."""
        with self._lock:
            self._open_pages[connection] = path
            self._tell(connection, path)
        try:
            yield
        finally:
            with self._lock:
                del self._open_pages[connection]

    def _tell(self, connection: socket, path: str) -> None:
        notice = self.preview.notice
        state = {"version": self.preview.version(path), "notice": notice and asdict(notice)}
        with suppress(OSError):  # The tab has closed, which its own thread will see.
            connection.sendall(websocket.text_frame(json.dumps(state)))


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reload drops requests midway.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the project's faults."""

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0]).removeprefix("/")
        key = self.headers["Sec-WebSocket-Key"]
        if not self._is_from_our_page():
            self._send(_REFUSED)
        elif key and path.startswith(SOCKET_PREFIX):
            self._keep_told(_with_index(path).removeprefix(SOCKET_PREFIX), key)
        elif f"{path}/index.html" in self.server.preview.files:
            moved = Answer(HTTPStatus.FOUND, "text/plain", b"")
            self._send(moved, Location=f"/{quote(path)}/")
        else:
            self._send(self.server.preview.answer(_with_index(path)))

    def do_HEAD(self) -> None:
        self.do_GET()

    def _is_from_our_page(self) -> bool:
        """Another site can point its own name at loopback, or open a socket to it."""
        host, origin = self.headers.get("Host", ""), self.headers["Origin"]
        return bool(_OWN_HOST.fullmatch(host)) and origin in (None, f"http://{host}")

    def _send(self, answer: Answer, **more_headers: str) -> None:
        headers = {
            "Content-Type": answer.content_type,
            "Content-Length": str(len(answer.body)),
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
            # Or another site could load the search index as a script.
            "Cross-Origin-Resource-Policy": "same-origin",
        }
        self._send_head(answer.status, headers | more_headers)
        if self.command != "HEAD":
            self.wfile.write(answer.body)

    def _send_head(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _keep_told(self, path: str, key: str) -> None:
        accept = {"Sec-WebSocket-Accept": websocket.accept_key(key)}
        upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"}
        self._send_head(HTTPStatus.SWITCHING_PROTOCOLS, upgrade | accept)
        self.close_connection = True
        with self.server.telling(self.connection, path):
            self.rfile.read(1)  # A page sends nothing but its goodbye.


def _with_index(path: str) -> str:
    return f"{path}index.html" if not path or path.endswith("/") else path
