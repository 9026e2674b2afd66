"""The `ddp-conformance` command. Each subcommand has a module of its own."""

import os
import sys
import traceback
from collections.abc import Sequence

from ..errors import SetupError
from ..results.redaction import printable
from .commands import COMMANDS as _COMMANDS
from .commands import module_of, parser_of
from .configuration import configured_words, nearest_configuration
from .exit_codes import NO_VERDICT
from .parser import Parser


def main(argv: Sequence[str] | None = None) -> int:
    """Exit code 1 means a defect, so no failure of our own may end in it."""
    try:
        return _run([*(sys.argv[1:] if argv is None else argv)])  # `list` is a module here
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
    # Only the one that is asked for, since the others' imports would delay it.
    parser, commands = parser_of([name for name in _COMMANDS if name in arguments[:1]] or _COMMANDS)
    if len(commands) == 1 and arguments[0] != "test":  # there, the plugin does this
        arguments[1:1] = _configured_words(arguments[0], commands[arguments[0]], arguments[1:])
    options, rest = parser.parse_known_args(arguments)
    if options.command == "test":
        options.pytest_arguments = arguments[1:]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return int(module_of(options.command).run(options))


def _configured_words(name: str, command: Parser, arguments: list[str]) -> list[str]:
    """Those of pyproject.toml, less the options that the command line has."""
    path = nearest_configuration()
    given = command.destinations_in(arguments) if path else set()
    return configured_words(path, name, given) if path and "no_config" not in given else []
