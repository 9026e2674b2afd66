"""Where environments and unnamed runs are kept."""

import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs

VARIABLE = "DDP_CONFORMANCE_CACHE"


def cache_folder() -> Path:
    chosen = os.environ.get(VARIABLE) or platformdirs.user_cache_dir("ddp-conformance")
    return Path(chosen).expanduser().absolute()


def cache_folder_for(environ: Mapping[str, str]) -> Path:
    """Where it is on a Linux host with these variables."""
    caches = environ.get("XDG_CACHE_HOME") or f"{environ.get('HOME')}/.cache"
    return Path(environ.get(VARIABLE) or f"{caches}/ddp-conformance")
