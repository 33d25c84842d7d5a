"""Rules that yield findings."""
