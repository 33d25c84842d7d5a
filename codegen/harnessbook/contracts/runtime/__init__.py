"""Copied into every generated package as it stands, so nothing here may import harnessbook."""
