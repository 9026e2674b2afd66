"""Options from `[tool.ddp-conformance]` in pyproject.toml, as the words of a command line.

They then go through the same parser, and so give the same errors.
"""

import argparse
import difflib
import os
import re
import shlex
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from conformance.errors import SetupError
from conformance.progress import say
from conformance.results.text_files import open_text, read_text
from conformance.results.toml_entries import parse_toml

from .command_options import NOT_SHARED, OPTIONS_OF_COMMANDS

_TABLE = "tool.ddp-conformance"
#: A project's file that does not mention us is none of our business, even if it is damaged.
_MENTION = re.compile(r"^[\s\[]*tool\W+ddp[-_]conformance", re.MULTILINE | re.IGNORECASE)
_PATHS = ("DIR", "FILE", "FILE.py", "PATH")
#: An option on the command line also overrides the one that would contradict it.
_RIVALS = {"quick": "thorough", "thorough": "quick", "output": "format"}


def nearest_configuration() -> Path | None:
    """The file of the project that the current folder is in, if it has options for us."""
    paths = (folder / "pyproject.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    for path in filter(os.path.isfile, paths):
        with open_text(path, errors="replace") as file:
            return Path(os.path.relpath(path)) if _MENTION.search(file.read(2**20)) else None
    return None


def configured_words(
    path: Path, command: str, parser: argparse.ArgumentParser, given: Collection[str]
) -> list[str]:
    """`given` are the destinations of the options that the command line has, and which win."""
    settings = _settings_for(path, command)
    overridden = {*given, *(_RIVALS[option] for option in given if option in _RIVALS)}
    words: list[str] = []
    for key, value in settings.items():
        action = parser._option_string_actions[f"--{key}"]
        if action.dest not in overridden:
            words += _words(path, key, action, value)
    if words:
        say(f"Options from {path}: {shlex.join(words)}")
    return words


def _settings_for(path: Path, command: str) -> dict[str, Any]:
    """The shared settings that the command takes, and then its own. The whole file is checked."""
    shared = _table(path, parse_toml(path, read_text(path)).get("tool", {}).get("ddp-conformance"))
    all_keys = [key for keys in OPTIONS_OF_COMMANDS.values() for key in keys]
    tables = {}
    for name in OPTIONS_OF_COMMANDS:
        # `known-issues` is both a command and an option.
        if name in shared and (name not in all_keys or isinstance(shared[name], dict)):
            tables[name] = _table(path, shared.pop(name), f".{name}")
    _refuse_unknown(path, shared, [*OPTIONS_OF_COMMANDS, *all_keys])
    for name, table in tables.items():
        _refuse_unknown(path, table, OPTIONS_OF_COMMANDS[name], f".{name}")
    shared = {key: shared[key] for key in shared if key not in NOT_SHARED.get(command, ())}
    settings = shared | tables.get(command, {})
    return {key: value for key, value in settings.items() if key in OPTIONS_OF_COMMANDS[command]}


def _table(path: Path, table: object, section: str = "") -> dict[str, Any]:
    if not isinstance(table, dict):
        raise SetupError(f"{path}: options go under the heading [{_TABLE}{section}]")
    return {key.removeprefix("--").replace("_", "-"): value for key, value in table.items()}


def _refuse_unknown(path: Path, keys: Collection[str], known: list[str], section: str = "") -> None:
    if unknown := [key[:60] for key in keys if key not in known]:
        near = difflib.get_close_matches(unknown[0], known, n=1)
        hint = f" Did you mean {near[0]}?" if near else ""
        raise SetupError(f"{path}: [{_TABLE}{section}] has no option {unknown[0]!r}.{hint}")


def _words(path: Path, key: str, action: argparse.Action, value: Any) -> Iterator[str]:
    if action.nargs == 0:
        if not isinstance(value, bool):
            raise SetupError(f"{path}: {key} must be true or false, without quotes")
        if value:
            yield f"--{key}"
        return
    for item in value if isinstance(value, list) else [value]:
        if type(item) not in (str, int, float):
            raise SetupError(f"{path}: {key} must be a text, a number or a list of them")
        # A path begins at the file's folder, from wherever the command is run.
        placed = path.parent / str(item)
        is_path = action.metavar in _PATHS or (
            action.dest == "baseline" and os.access(placed, os.F_OK)
        )
        yield f"--{key}={placed if is_path and str(item)[:1] not in '~' else item}"
