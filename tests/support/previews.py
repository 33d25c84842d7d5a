"""`harnessbook serve` as a process of its own, on a free port."""

import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from queue import SimpleQueue
from threading import Thread

PATIENCE = 30  # Seconds. Only a failing test waits this long.


class Served:
    def __init__(self, root, port=0):
        self.root = root
        self.said = []
        self._lines = SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-m", "harnessbook", "serve", root, "--port", str(port)],
            stderr=subprocess.PIPE,
            text=True,
            # A background job inherits Ctrl-C as ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        try:
            self.port = int(re.search(r":(\d+)/", self.wait_for("Serving at"))[1])
        except BaseException:
            self.__exit__()
            raise
        self.url = f"http://127.0.0.1:{self.port}/"
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def _read(self):
        with self._process.stderr as lines:
            for line in lines:
                self.said.append(line)
                self._lines.put(line)

    def wait_for(self, words):
        """The next line in the terminal that has them."""
        while words not in (line := self._lines.get(timeout=PATIENCE)):
            pass
        return line

    def wait_until_shown(self, path, words):
        while words not in self.get(path).text:
            self.wait_for("Rebuilt")

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode(errors="replace")
        connection.close()
        return answer

    def interrupt(self):
        """The exit code after Ctrl-C."""
        self._process.send_signal(signal.SIGINT)
        self._reader.join(PATIENCE)
        return self._process.wait(PATIENCE)
