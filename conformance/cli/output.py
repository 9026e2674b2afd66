"""How a command's report reaches the user."""

import argparse
import sys
from collections.abc import Sequence

from ..reports.blocks import Block
from ..reports.terminal import blocks_text, screen


def show(blocks: Sequence[Block]) -> None:
    write(blocks_text(blocks, *screen()))


def write(text: str) -> None:
    """Whatever the terminal's encoding is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding or "utf-8", "backslashreplace"))
    sys.stdout.flush()


def whole_number(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"needs a whole number of 1 or more, not {text!r}")
    return int(text)
