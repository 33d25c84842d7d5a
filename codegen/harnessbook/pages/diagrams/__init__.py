"""Inline SVG, laid out at build time and coloured by CSS."""
