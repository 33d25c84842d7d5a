"""Findings, documents, Markdown, validation, masking and safe writes."""
