"""What cases are written with and listed by, and what `check` and `qualify` run in ranks."""
