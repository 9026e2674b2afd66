"""Compares two builds or two frameworks, from stored, published or new results."""
