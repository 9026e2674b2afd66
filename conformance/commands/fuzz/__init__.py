"""Draws longer programs than the sweeps have, and shrinks those that fail."""
