"""Finds adapters through their entry points."""

import difflib
import functools
from importlib import metadata

from ..errors import SetupError
from ..interface.framework import Framework

GROUP = "ddp_conformance.adapters"


@functools.cache
def installed_frameworks() -> dict[str, Framework | SetupError]:
    """Each adapter by name. One that does not load must not keep the others from being used."""
    found: dict[str, Framework | SetupError] = {}
    for entry in sorted(metadata.entry_points(group=GROUP), key=lambda entry: entry.name):
        try:
            found[entry.name] = entry.load()()
        except Exception as error:
            found[entry.name] = SetupError(f"the adapter {entry.value} does not load: {error!r}")
    return found


def find_framework(name: str) -> Framework:
    frameworks = installed_frameworks()
    spellings = {
        spelling.lower(): known
        for known, framework in frameworks.items()
        for spelling in (known, *getattr(framework, "aliases", ()))
    }
    if name.lower() not in spellings:
        nearest = difflib.get_close_matches(name.lower(), spellings, n=1)
        hint = f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""
        raise SetupError(
            f"unknown framework {name!r}.{hint} Adapters: {', '.join(frameworks) or 'none'}."
        )
    framework = frameworks[spellings[name.lower()]]
    if isinstance(framework, SetupError):
        raise framework
    return framework
