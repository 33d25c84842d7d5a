"""Pydantic models and a cross-linked site from schemas, ADRs and coding-agent runs."""
