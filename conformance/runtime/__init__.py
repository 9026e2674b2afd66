"""What runs inside a rank. It has Python 3.8, the standard library and NumPy, and no more."""
