"""The `[[entry]]` tables of TOML files that people write. Each mistake is named with its line."""

import difflib
import re
import reprlib
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import tomli
import tomlkit
from tomlkit.items import Array

from conformance.errors import SetupError

from .signatures import Signature
from .status import Status
from .text_files import read_text


class TomlEntry:
    """One table. It remembers which keys were read, so that a misspelt one is not ignored."""

    def __init__(self, path: Path, table: dict[str, Any], first_line: int, source: str) -> None:
        self.path = path
        self.line = first_line
        self._table = table
        self._source = source
        self._read: list[str] = []

    def optional_text(self, key: str) -> str | None:
        self._read.append(key)
        value = self._table.get(key)
        if type(value) is int:
            return str(value)
        if value is not None and not isinstance(value, str):
            raise self.mistake(key, f"must be text in quotes, not {reprlib.repr(value)}")
        return value.strip() or None if value else None

    def text(self, key: str) -> str:
        return self.optional_text(key) or self._absent(key)

    def optional_texts(self, key: str) -> tuple[str, ...]:
        self._read.append(key)
        value = self._table.get(key) or []
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise self.mistake(key, f"must be a list of texts, not {reprlib.repr(value)}")
        return tuple(item.strip() for item in items)

    def texts(self, key: str) -> tuple[str, ...]:
        return self.optional_texts(key) or self._absent(key)

    def optional_choice(self, key: str, choices: Sequence[str]) -> str | None:
        value = self.optional_text(key)
        return value and self._among(key, value, choices)

    def optional_choices(self, key: str, choices: Sequence[str]) -> tuple[str, ...]:
        return tuple(self._among(key, value, choices) for value in self.optional_texts(key))

    def choice(self, key: str, choices: Sequence[str]) -> str:
        return self.optional_choice(key, choices) or self._absent(key)

    def optional_date(self, key: str) -> date | None:
        self._read.append(key)
        text = str(self._table.get(key, "")).strip()
        try:
            return date.fromisoformat(re.split("[ T]", text)[0]) if text else None
        except ValueError:
            raise self.mistake(key, f"must be a date such as 2027-01-31, not {text[:40]}") from None

    def signatures(self, status: Status) -> tuple[Signature, ...]:
        """They have the entry's own status."""
        self._read.append("signatures")
        tables = self._table.get("signatures", [])
        if not isinstance(tables, list) or not all(map(_is_signature, tables)):
            example = '[{subject = "weights", kind = "NaN"}]'
            raise self.mistake("signatures", f"must be a list such as {example}")
        return tuple(Signature.from_json({**table, "status": status}) for table in tables)

    def reject_unread_keys(self) -> None:
        for key in self._table:
            if key not in self._read:
                raise self.mistake(key, f"is not a key here; the keys are {', '.join(self._read)}")

    def mistake(self, key: str, problem: str) -> SetupError:
        found = re.search(rf"^[ \t]*[\"']?{re.escape(key)}[\"']?\s*=", self._source, re.MULTILINE)
        line = self.line + (self._source.count("\n", 0, found.start()) if found else 0)
        return SetupError(f"{self.path}, line {line}: {key} {problem}")

    def _among(self, key: str, value: str, choices: Sequence[str]) -> str:
        if value.lower() not in choices:
            raise self.mistake(key, f"must be one of {', '.join(choices)}, not {value!r}")
        return value.lower()

    def _absent(self, key: str) -> Any:
        others = [other for other in self._table if other != key]
        if near := difflib.get_close_matches(key, others, n=1, cutoff=0.75):
            raise self.mistake(near[0], f"should be spelt {key}")
        raise self.mistake(key, "is missing or empty")


def _is_signature(table: object) -> bool:
    if not isinstance(table, dict) or not isinstance(table.get("values", []), list):
        return False
    texts = {name: part for name, part in table.items() if name not in ("values", "margin")}
    numbers = [*table.get("values", []), table.get("margin", 0)]
    return (
        texts.keys() <= {"subject", "kind", "message"}
        and all(isinstance(text, str) for text in texts.values())
        and all(isinstance(number, int | float) for number in numbers)
    )


def read_entries(path: Path, name: str, newest_format: int) -> list[TomlEntry]:
    text = read_text(path)
    document = parse_toml(path, text)
    top = TomlEntry(path, document, 1, text)
    version = top.optional_text("format_version") or "1"
    if version not in map(str, range(newest_format + 1)):
        raise top.mistake("format_version", f"is {version}; this release reads {newest_format}")
    tables = document.pop(name, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise top.mistake(name, f"entries must each begin with [[{name}]]")
    for key in document.keys() - {"format_version"}:
        heading = re.search(rf"^[ \t]*\[+\s*{re.escape(key)}", text, re.MULTILINE)
        top.line += text.count("\n", 0, heading.start()) if heading else 0
        raise top.mistake(key, f"does not belong here; entries begin with [[{name}]]")
    starts = [m.start() for m in re.finditer(rf"^[ \t]*\[\[\s*{name}\s*\]\]", text, re.MULTILINE)]
    if len(starts) != len(tables):  # inline tables have no headings
        starts = [0] * len(tables)
    entries, line = [], 1
    for table, last, start, end in zip(tables, [0, *starts], starts, [*starts[1:], None]):  # noqa: B905
        line += text.count("\n", last, start)
        entries.append(TomlEntry(path, table, line, text[start:end]))
    return entries


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except RecursionError:
        raise SetupError(f"{path}: its values are nested too deeply; an entry is flat") from None
    except ValueError as error:
        found = re.search(r" \(at line (\d+).*", str(error))
        line = found[1] if found else text.rstrip().count("\n") + 1
        raise SetupError(f"{path}, line {line}: {str(error).partition(' (at ')[0]}") from None


def signatures_value(signatures: Iterable[Signature]) -> Array | None:
    """For `entry_text`. The entry has the status already."""
    array = tomlkit.array()
    for signature in dict.fromkeys(signatures):
        table = tomlkit.inline_table()
        table.update({name: part for name, part in signature.to_json().items() if name != "status"})
        array.append(table)
    return array if any(array) else None


def entry_text(name: str, keys: dict[str, Any]) -> str:
    table = tomlkit.table()
    for key, value in keys.items():
        if value is not None:
            is_long = key in ("cases", "signatures") and isinstance(value, list) and len(value) > 1
            table[key] = tomlkit.item(value).multiline(True) if is_long else value
    return f"\n[[{name}]]\n{table.as_string()}"
