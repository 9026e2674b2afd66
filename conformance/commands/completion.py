"""Print a script that lets your shell complete the commands and their options."""

import argparse

import shtab

from .cli.exit_codes import ALL_WELL
from .cli.output import write
from .cli.parser import parser_of

EXAMPLE = 'eval "$(ddp-conformance completion bash)"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=shtab.SUPPORTED_SHELLS)


def run(options: argparse.Namespace) -> int:
    parser, commands = parser_of()
    for action in (action for command in commands.values() for action in command._actions):
        if str(action.metavar).startswith(
            ("DIR", "FILE", "PATH", "RESULTS", "SCRIPT", "OLD", "NEW")
        ):
            action.complete = shtab.FILE  # type: ignore[attr-defined]
    write(shtab.complete(parser, options.shell) + "\n")
    return ALL_WELL
