"""Turns a failing case into one script that needs only the framework and NumPy."""
