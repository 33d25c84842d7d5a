"""Turns pages into the files of a site."""
