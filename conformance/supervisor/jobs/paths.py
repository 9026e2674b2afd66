"""Where the bundled code lies, and how to name files without this machine's folders."""

import functools
import importlib
import re
from pathlib import Path

from conformance.results.redaction import printable

_INSTALLED = re.compile(
    r"(?<![\w$])/[^\s\"'():]{0,1000}/(?:(?:site|dist)-packages|lib/python3\.\d+)/"
)
_SCRATCH = re.compile(r"(?<![\w$])/[^\s\"'():]{0,1000}/ddp-conformance-\w{8}/")
_COPY = re.compile(rf"{_SCRATCH.pattern}copy(?=/)")


@functools.cache
def bundled_folder(name: str) -> Path:
    """The folder of `conformance`, `conformance.adapters` or `conformance.suites`."""
    return Path(importlib.import_module(name).__path__[0])


@functools.cache
def is_bundled_suite(file: Path) -> bool:
    return bundled_folder("conformance.suites").resolve() in file.resolve().parents


def without_copies(text: str) -> str:
    """With our paths in place of those that another host's copies of the code have."""
    return _COPY.sub("", text)


def shorten_paths(text: str) -> str:
    text = without_copies(text)
    for name in ("conformance.suites", "conformance.adapters", "conformance"):
        text = text.replace(f"{bundled_folder(name)}/", f"{name.rpartition('.')[2]}/")
    text = _SCRATCH.sub("", _INSTALLED.sub("", text))
    return text if Path.cwd() == Path("/") else text.replace(f"{Path.cwd()}/", "")


def tidy(text: str) -> str:
    """Text from ranks as a verdict holds it. Secrets go later, when nothing more is decided."""
    return text and printable(shorten_paths(text))
