"""The program: `harnessbook`, or `python -m harnessbook`."""

import os
import sys

from harnessbook.cli import main


def run() -> None:
    # File names become page names, and only at its start can Python be told how to read them.
    if os.name == "posix" and sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    main(prog_name="harnessbook")


if __name__ == "__main__":
    run()
