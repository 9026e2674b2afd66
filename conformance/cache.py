"""Where environments and unnamed runs are kept."""

import os
from pathlib import Path

import platformdirs

VARIABLE = "DDP_CONFORMANCE_CACHE"


def cache_folder() -> Path:
    chosen = os.environ.get(VARIABLE) or platformdirs.user_cache_dir("ddp-conformance")
    return Path(chosen).expanduser().absolute()
