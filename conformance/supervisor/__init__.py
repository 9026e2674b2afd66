"""Starts ranks, watches them from outside, and says what came of one attempt at a case."""
