"""Verdicts, the files that hold them, and the known issues that they are compared with."""
