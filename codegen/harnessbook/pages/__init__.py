"""Turns values into pages of HTML."""
