"""The `ddp-conformance` command. Each subcommand has a module of its own."""

import argparse
import importlib
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import metadata

from ..errors import SetupError
from ..results.redaction import printable
from .exit_codes import NO_VERDICT
from .parser import Parser

_COMMANDS = (
    "test",
    "run",
    "matrix",
    "diff",
    "qualify",
    "bisect",
    "repro",
    "fuzz",
    "known-issues",
    "targets",
    "check",
)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit code 1 means a defect, so no failure of our own may end in it."""
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except SetupError as error:
        print(f"ERROR: {printable(str(error))}", file=sys.stderr)
    except BrokenPipeError:  # as when the output goes to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
    except Exception:
        print(printable(traceback.format_exc()), file=sys.stderr)
        print("ERROR: ddp-conformance itself failed, so there is no verdict.", file=sys.stderr)
    return NO_VERDICT


def _run(arguments: list[str]) -> int:
    parser = Parser(
        prog="ddp-conformance",
        description="Run identical multi-rank cases on deep-learning frameworks.",
        epilog="example: ddp-conformance test --framework paddle --nproc 2",
    )
    parser.add_argument("--version", action="version", version=metadata.version("ddp-conformance"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    # Only the one that is asked for, since the others' imports would delay it.
    names = [name for name in _COMMANDS if name in arguments[:1]] or _COMMANDS
    modules = {
        name: importlib.import_module(f".{name.replace('-', '_')}", __name__) for name in names
    }
    for name, module in modules.items():
        command = commands.add_parser(
            name,
            help=module.__doc__,
            description=module.__doc__,
            epilog=f"example: {module.EXAMPLE}",
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
    options, rest = parser.parse_known_args(arguments)
    if options.command == "test":
        options.pytest_arguments = arguments[1:]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return int(modules[options.command].run(options))
