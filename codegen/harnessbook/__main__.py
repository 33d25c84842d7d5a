"""`python -m harnessbook`."""

from harnessbook.cli import main

main(prog_name="harnessbook")
