"""Gathers evidence in the ranks of a user's script, behind `interface.watching.Watcher`.

These modules are loaded before the script starts, so they import NumPy only where they use it.
"""
