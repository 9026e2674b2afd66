"""The commands, and the parser that their modules fill in."""

import argparse
import importlib
from collections.abc import Sequence
from importlib import metadata
from types import ModuleType

from conformance.plugin.command_options import OPTIONS_OF_COMMANDS
from conformance.plugin.options import NO_CONFIG, OPTIONS
from conformance.plugin.parser import Parser

COMMANDS = tuple(OPTIONS_OF_COMMANDS)


def module_of(name: str) -> ModuleType:
    """A command that has a folder keeps its options and its `run` in `command.py`."""
    module = importlib.import_module(f"conformance.commands.{name.replace('-', '_')}")
    is_folder = hasattr(module, "__path__")
    return importlib.import_module(".command", module.__name__) if is_folder else module


def parser_of(names: Sequence[str] = COMMANDS) -> tuple[Parser, dict[str, Parser]]:
    """That of the whole program, and each command's own."""
    parser = Parser(
        prog="ddp-conformance",
        description="Run identical multi-rank cases on deep-learning frameworks.",
        epilog="example: ddp-conformance test --framework paddle --nproc 2",
    )
    parser.add_argument("--version", action="version", version=metadata.version("ddp-conformance"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in names:
        module = module_of(name)
        command = commands.add_parser(
            name,
            help=module.__doc__,
            description=module.__doc__,
            epilog=f"example: {module.EXAMPLE}",
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        if name != "test":
            command.add_argument(NO_CONFIG, **OPTIONS[NO_CONFIG])
    return parser, dict(commands.choices)
