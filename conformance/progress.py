"""Tells the user what long work is doing, apart from a command's own output."""

import sys


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
