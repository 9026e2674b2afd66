"""Hands a command line to its subcommand, and shows the errors that users can mend."""

import sys

from conformance.errors import SetupError
from conformance.plugin.parser import Parser
from conformance.plugin.pyproject import configured_words, nearest_configuration
from conformance.results.redaction import printable

from .exit_codes import NO_VERDICT
from .parser import COMMANDS, module_of, parser_of


def dispatch(arguments: list[str]) -> int:
    try:
        return _run(arguments)
    except SetupError as error:
        print(f"ERROR: {printable(str(error))}", file=sys.stderr)
        return NO_VERDICT


def _run(arguments: list[str]) -> int:
    # Only the one that is asked for, since the others' imports would delay it.
    parser, commands = parser_of([name for name in COMMANDS if name in arguments[:1]] or COMMANDS)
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
    return configured_words(path, name, command, given) if path and "no_config" not in given else []
