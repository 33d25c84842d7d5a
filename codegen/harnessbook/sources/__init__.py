"""Readers that turn a project's files into frozen values."""
