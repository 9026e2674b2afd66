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

from ..errors import SetupError
from ..progress import say
from ..results.entries import parse_toml
from ..results.texts import open_text, read_text
from .commands import COMMANDS, parser_of

_TABLE = "tool.ddp-conformance"
#: A project's file that does not mention us is none of our business, even if it is damaged.
_MENTION = re.compile(r"^[\s\[]*tool\W+ddp[-_]conformance", re.MULTILINE | re.IGNORECASE)
_PATHS = ("DIR", "FILE", "FILE.py", "PATH")
#: An option on the command line also overrides the one that would contradict it.
_RIVALS = {"quick": "thorough", "thorough": "quick", "output": "format"}
_ONLY_TYPED = ("--help", "--no-config", "--command")


def nearest_configuration() -> Path | None:
    """The file of the project that the current folder is in, if it has options for us."""
    paths = (folder / "pyproject.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    for path in filter(os.path.isfile, paths):
        with open_text(path, errors="replace") as file:
            return Path(os.path.relpath(path)) if _MENTION.search(file.read(2**20)) else None
    return None


def configured_words(path: Path, command: str, given: Collection[str]) -> list[str]:
    """`given` are the destinations of the options that the command line has, and which win."""
    actions = {name: _actions_of(parser) for name, parser in parser_of()[1].items()}
    shared = _table(path, parse_toml(path, read_text(path)).get("tool", {}).get("ddp-conformance"))
    keys = [key for one in actions.values() for key in one]
    # `known-issues` is both a command and an option.
    named = [n for n in COMMANDS if n in shared and (n not in keys or isinstance(shared[n], dict))]
    own = {name: _table(path, shared.pop(name), f".{name}") for name in named}
    _refuse_unknown(path, shared, [*COMMANDS, *keys])
    given = {*given, *(_RIVALS[one] for one in given if one in _RIVALS)}
    for name, table in own.items():
        _refuse_unknown(path, table, list(actions[name]), f".{name}")
    words = [
        word
        for key, value in (shared | own.get(command, {})).items()
        if (action := actions[command].get(key)) and action.dest not in given
        for word in _words(path, key, action, value)
    ]
    if words:
        say(f"Options from {path}: {shlex.join(words)}")
    return words


def _table(path: Path, table: object, section: str = "") -> dict[str, Any]:
    if not isinstance(table, dict):
        raise SetupError(f"{path}: options go under the heading [{_TABLE}{section}]")
    return {key.removeprefix("--").replace("_", "-"): value for key, value in table.items()}


def _refuse_unknown(path: Path, keys: Collection[str], known: list[str], section: str = "") -> None:
    for key in (one for one in keys if one not in known):
        near = difflib.get_close_matches(key[:60], known, n=1)
        hint = f" Did you mean {near[0]}?" if near else ""
        raise SetupError(f"{path}: [{_TABLE}{section}] has no option {key[:60]!r}.{hint}")


def _words(path: Path, key: str, action: argparse.Action, value: Any) -> Iterator[str]:
    if action.nargs == 0:
        if not isinstance(value, bool):
            raise SetupError(f"{path}: {key} must be true or false, without quotes")
        yield from [f"--{key}"] * value
        return
    for one in value if isinstance(value, list) else [value]:
        if type(one) not in (str, int, float):
            raise SetupError(f"{path}: {key} must be a text, a number or a list of them")
        # A path begins at the file's folder, from wherever the command is run.
        placed = path.parent / str(one)
        is_path = action.metavar in _PATHS or (
            action.dest == "baseline" and os.access(placed, os.F_OK)
        )
        yield f"--{key}={placed if is_path and str(one)[:1] not in '~' else one}"


def _actions_of(parser: argparse.ArgumentParser) -> dict[str, argparse.Action]:
    actions = parser._option_string_actions.items()
    return {flag[2:]: one for flag, one in actions if flag[:2] == "--" and flag not in _ONLY_TYPED}
