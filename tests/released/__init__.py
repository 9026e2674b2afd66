"""What commit 8d34b77 offered and stored. Every later release must still serve it.

`names.txt` is what `python tests/released/__init__.py CHECKOUT` prints for that commit. The results
are those that it published, and the waivers a draft that it wrote.
"""

import ast
import gzip
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
PUBLIC = ("conformance/interface", "conformance/cases", "adapters", "conformance/worlds/world.py")
ASK_THE_COMMAND = """
import argparse, importlib, conformance
from conformance.cli.commands import COMMANDS
from conformance.options import OPTIONS
print(*(f"conformance.{name}" for name in conformance.__all__), sep="\\n")
print(*(f"pytest {flag}" for flag in OPTIONS), sep="\\n")
for command in COMMANDS:
    parser = argparse.ArgumentParser()
    importlib.import_module("conformance.cli." + command.replace("-", "_")).add_arguments(parser)
    print(*(f"{command} {flag}" for flag in parser._option_string_actions), sep="\\n")
"""


def unpack_results(folder):
    for packed in FOLDER.glob("*.jsonl.gz"):
        (folder / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    return folder


def public_names(checkout, python=sys.executable):
    """Each flag, name, and parameter with its position."""
    asked = subprocess.run([python, "-c", ASK_THE_COMMAND], capture_output=True, cwd=checkout)
    names = asked.stdout.decode().splitlines()
    for place in (checkout / name for name in PUBLIC):
        for path in [place] if place.is_file() else sorted(place.rglob("*.py")):
            prefix = f"{path.relative_to(checkout)} "
            names += definitions(ast.parse(path.read_text()).body, prefix)
    return names


def definitions(body, prefix):
    for node in body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        name = getattr(targets[0], "id", None) or getattr(node, "name", "_")
        if name.startswith("_") and name != "_wrap":
            continue
        if isinstance(node, ast.ClassDef):
            yield from definitions(node.body, f"{prefix}{name}.")
        elif isinstance(node, ast.FunctionDef):
            positional = [one.arg for one in (*node.args.posonlyargs, *node.args.args)]
            counts = range(1 + (positional[:1] in (["self"], ["cls"])), len(positional) + 1)
            yield from (f"{prefix}{name}({', '.join(positional[:count])}" for count in counts)
            yield from (f"{prefix}{name}({one.arg}=" for one in node.args.kwonlyargs)
        yield f"{prefix}{name}"


if __name__ == "__main__":
    checkout = Path(sys.argv[1])
    print(*public_names(checkout, checkout / ".venv/bin/python"), sep="\n")
