"""Runs pytest with our plugin, on the bundled suites or on the user's own tests."""
