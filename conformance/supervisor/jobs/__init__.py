"""Starts, watches and stops a set of processes, and records what they do as a history."""
