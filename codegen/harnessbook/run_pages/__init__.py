"""Judges many runs and makes their pages: on every core, and only where something changed."""
