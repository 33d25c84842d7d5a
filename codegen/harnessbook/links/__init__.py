"""Names, their mentions in text, and backlinks."""
