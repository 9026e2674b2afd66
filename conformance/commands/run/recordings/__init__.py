"""The way that a script's parameters take, step by step: what `--record` keeps of it."""
