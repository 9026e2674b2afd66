"""How a command's report reaches the user."""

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
