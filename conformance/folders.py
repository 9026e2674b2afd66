"""The user's folders: their home, and the cache that keeps environments and unnamed runs."""

import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from .errors import SetupError

CACHE_VARIABLE = "DDP_CONFORMANCE_CACHE"


def user_path(text: str) -> Path:
    """A path as a user writes it, perhaps beginning with `~`."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise SetupError(f"{text} begins with a home folder that is not known here") from None


def home_folder() -> Path:
    """For looking things up. A user without one gets a path at which nothing is found."""
    return Path(os.path.expanduser("~")).absolute()  # noqa: PTH111


def cache_folder() -> Path:
    try:
        chosen = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("ddp-conformance")
        return Path(chosen).expanduser().absolute()
    except RuntimeError:
        raise SetupError(
            f"there is no home folder to hold the cache; set HOME or {CACHE_VARIABLE}"
        ) from None


def cache_folder_for(environ: Mapping[str, str]) -> Path:
    """Where it is on a Linux host with these variables."""
    caches = environ.get("XDG_CACHE_HOME") or f"{environ.get('HOME')}/.cache"
    return Path(environ.get(CACHE_VARIABLE) or f"{caches}/ddp-conformance")
