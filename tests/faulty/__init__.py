"""The real torch adapter with one planted fault each, for tests that need a failing case."""
