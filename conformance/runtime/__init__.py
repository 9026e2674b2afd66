"""What runs inside a rank, with Python 3.8, the standard library and NumPy, and no more.

Both ends of a call stand together, so `calls` and `values` also hold the controller's.
"""
