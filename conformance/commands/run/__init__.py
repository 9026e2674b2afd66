"""Runs a user's own script unmodified, and diagnoses it as a case would be."""
