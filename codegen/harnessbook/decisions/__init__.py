"""Edits to an ADR log."""
