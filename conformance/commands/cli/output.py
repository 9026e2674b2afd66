"""How a command's report reaches the user."""

import argparse
import sys
from collections.abc import Sequence

from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.progress import say
from conformance.reports.blocks import Block
from conformance.reports.files import SUFFIXES, write_file
from conformance.reports.terminal import blocks_text, screen


def add_output(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    add = parser.add_argument
    add("--format", choices=formats, help="default: by the output's suffix, or terminal")
    add("-o", "--output", type=user_path, metavar="FILE", help="default: standard output")


def format_of(options: argparse.Namespace, formats: Sequence[str]) -> str:
    """It also refuses an output that would replace the command's results."""
    output, suffixes = options.output, {k: v for k, v in SUFFIXES.items() if v in formats}
    form = options.format or (suffixes.get(output.suffix.lower()) if output else "terminal")
    if not form:
        raise SetupError(
            f"cannot tell the format of {output}; add --format, or end it in {', '.join(suffixes)}"
        )
    inputs = [path.resolve() for path in options.results]
    if output and (output.name.endswith((".jsonl", ".jsonl.gz")) or output.resolve() in inputs):
        raise SetupError(f"--output: {output} is the name of a results file, which would be lost")
    return form


def deliver(options: argparse.Namespace, text: str) -> None:
    if options.output:
        write_file(options.output, text)
        say(f"Wrote {options.output}")
    else:
        write(text)


def show(blocks: Sequence[Block]) -> None:
    write(blocks_text(blocks, *screen()))


def write(text: str) -> None:
    """Whatever the terminal's encoding is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding or "utf-8", "backslashreplace"))
    sys.stdout.flush()
