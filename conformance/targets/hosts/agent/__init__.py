"""What is done on a host: in our own process for this machine, and through `main` for others.

It has Python 3.8 and the standard library. Only plain values and its own classes cross a link.
"""
