"""Judges a run and gives its record. Nothing here reads or writes a file."""
