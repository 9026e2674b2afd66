"""Tells a user's own files from installed ones."""

from __future__ import annotations

import functools
import importlib
import re
import sys

_INSTALLED = re.compile(r"^<|/(site|dist)-packages/|/lib(64)?/python3\.\d+t?/")


@functools.lru_cache(maxsize=None)
def is_installed(file: str) -> bool:
    """Whether it belongs to the standard library or to a package, in any interpreter."""
    return bool(_INSTALLED.search(file))


def location_of(name: str) -> str:
    """The folder of a package, or the file of a module that is no package."""
    module = sys.modules.get(name) or importlib.import_module(name)
    return str(module.__path__[0] if hasattr(module, "__path__") else module.__file__)
