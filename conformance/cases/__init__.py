"""What cases are written with: promises, checks and the NumPy reference."""
