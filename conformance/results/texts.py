"""Opens the files that users keep, however they were saved."""

import codecs
from pathlib import Path
from typing import TextIO

from ..errors import SetupError


def open_text(path: Path, errors: str = "strict") -> TextIO:
    """Windows PowerShell writes UTF-16, and says so in the first two bytes."""
    try:
        file = path.open(encoding="utf-8-sig", errors=errors)
        if file.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # type: ignore[attr-defined]
            file.reconfigure(encoding="utf-16", errors=errors)
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None
    return file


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
