"""Tells a user's own files from installed ones."""

from __future__ import annotations

import functools
import re

_INSTALLED = re.compile(r"^<|/(site|dist)-packages/|/lib(64)?/python3\.\d+t?/")


@functools.lru_cache(maxsize=None)
def is_installed(file: str) -> bool:
    """Whether it belongs to the standard library or to a package, in any interpreter."""
    return bool(_INSTALLED.search(file))
