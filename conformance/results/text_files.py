"""Opens the files that users keep, however they were saved."""

import codecs
import contextlib
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from conformance.errors import SetupError


@contextlib.contextmanager
def open_text(path: Path, errors: str = "strict") -> Iterator[TextIO]:
    """Windows PowerShell writes UTF-16, and says so in the first two bytes."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            is_wide = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            yield io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig", errors)
    except (OSError, EOFError, zlib.error) as error:
        raise SetupError(f"cannot read {path}: {getattr(error, 'strerror', '') or error}") from None


def read_text(path: Path, most_characters: int = 2**20) -> str:
    with open_text(path) as file:
        try:
            text = file.read(most_characters + 1)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise SetupError(
                f"{path}, line {line}: this is not UTF-8; save the file as UTF-8"
            ) from None
    if len(text) > most_characters:
        raise SetupError(f"{path} is longer than the limit of {most_characters:,} characters")
    return text
