"""The formats of the matrix, and how reports reach the disk."""

import shutil
from collections.abc import Callable
from pathlib import Path

from conformance.errors import SetupError

from .junit import junit_xml, tests_of
from .markdown import markdown
from .matrix import Matrix
from .pages.html import matrix_page
from .spreadsheet import csv_text
from .terminal import matrix_text

FORMATS: dict[str, Callable[[Matrix], str]] = {
    "terminal": lambda matrix: matrix_text(matrix, None, False),
    "markdown": lambda matrix: markdown(matrix.blocks()),
    "csv": csv_text,
    "html": matrix_page,
    "junit": lambda matrix: junit_xml(tests_of(matrix.run)),
}
SUFFIXES = {".txt": "terminal", ".md": "markdown", ".csv": "csv", ".html": "html", ".xml": "junit"}


def write_matrix(matrix: Matrix, folder: Path) -> None:
    for name in (folder / "matrix.html", folder / "matrix.md"):
        write_file(name, FORMATS[SUFFIXES[name.suffix]](matrix))


def write_file(path: Path, content: str | bytes) -> None:
    """All of it or nothing, so that a full disk does not cost the file that was there."""
    path = path.resolve() if path.is_file() else path
    is_special = path.exists() and not path.is_file()  # such as /dev/stdout
    draft = path if is_special else path.with_name(f".{path.name}.draft")
    # Without the mark, Excel would not read a CSV file as UTF-8.
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    data = content.encode(encoding, "backslashreplace") if isinstance(content, str) else content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        if path.is_file():
            shutil.copymode(path, draft)
        if not is_special:
            draft.replace(path)
    except OSError as error:
        if not is_special and draft.is_file():
            draft.unlink()
        raise SetupError(f"cannot write {path}: {error.strerror}") from None
