"""Merge results, also from different machines, into one matrix."""

import argparse
from pathlib import Path

from ..errors import SetupError
from ..progress import say
from ..reports.files import FORMATS, SUFFIXES, write_file
from ..reports.matrix import Matrix
from ..reports.terminal import matrix_text, screen
from ..results.merging import read_and_merge
from ..results.redaction import printable
from .exit_codes import ALL_WELL, NO_VERDICT
from .output import write

EXAMPLE = "ddp-conformance matrix laptop/ server/results.jsonl --output matrix.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results", nargs="+", type=Path, metavar="RESULTS", help="files or their folders"
    )
    parser.add_argument(
        "--format", choices=FORMATS, help="default: by the output's suffix, or terminal"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="default: standard output"
    )


def run(options: argparse.Namespace) -> int:
    output = options.output
    form = options.format or (SUFFIXES.get(output.suffix.lower()) if output else "terminal")
    if not form:
        raise SetupError(
            f"cannot tell the format of {output}; add --format, or end it in {', '.join(SUFFIXES)}"
        )
    inputs = [path.resolve() for path in options.results]
    if output and (output.suffix == ".jsonl" or output.resolve() in inputs):
        raise SetupError(f"--output: {output} is the name of a results file, which would be lost")
    matrix = Matrix(read_and_merge(options.results))
    if output:
        write_file(output, FORMATS[form](matrix))
        say(f"Wrote {output}")
    else:
        write(matrix_text(matrix, *screen()) if form == "terminal" else FORMATS[form](matrix))
    for warning in matrix.warnings() + ["There are no results."] * (not matrix.results):
        say(f"WARNING: {printable(warning)}")
    return NO_VERDICT if matrix.run.gaps or not matrix.results else ALL_WELL
