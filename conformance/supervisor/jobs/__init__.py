"""Starts, watches and stops a set of processes."""
