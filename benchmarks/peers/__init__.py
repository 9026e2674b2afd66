"""The same two-rank bodies for each harness. `$BODIES` says how many."""
