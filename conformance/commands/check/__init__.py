"""A quick look at an adapter: whether it works, whose fault it is if not, and what it omits."""
