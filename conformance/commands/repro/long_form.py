"""The long form of a script: the case itself, with as much of the adapter as it needs."""

import ast
import textwrap
from collections.abc import Mapping
from typing import Any

from conformance.cases.catalogue import Entry
from conformance.interface.framework import Framework
from conformance.interface.nodes import Node
from conformance.results.result import Result

from .pieces import Attribute, Piece, expression_piece
from .printing.transcript import PATIENCE
from .slices import Slice
from .sources import Definition, ModuleSource, source_of

HEAVY_PATIENCE = 300
_RUNNER = Definition("conformance.commands.repro.standalone", "reproduce")
_NODE = Definition(Node.__module__, Node.__name__)
_FIXTURES = {"world": "world", "tmp_path": "world.folder", "example_seeds": "range(10)"}


def script_of(entry: Entry, framework: Framework, result: Result, node: Node) -> str:
    adapter = Definition(type(framework).__module__, type(framework).__name__)
    packages = ("conformance", adapter.module.partition(".")[0])
    test = Definition(f"conformance.suites.{entry.file.removesuffix('.py')}", entry.name)
    source = source_of(test.module, packages)
    chosen = _parameters(entry, entry.keys_of(result.case), source)
    loose = [piece for piece, _ in chosen.values() if piece]
    named = {one for _, text in chosen.values() for one in Attribute.anywhere(text.strip("'"))}
    loose.append(Piece(source, (0, 0), attributes=named))
    # The case comes last, just above the line that starts it.
    code = Slice(packages, [_RUNNER, _NODE, adapter, test], loose)
    sections = sorted(code.sections(), key=lambda section: section[0] == test.module)
    given = {
        name: (code.text(piece) if piece else "") + rest for name, (piece, rest) in chosen.items()
    }
    arguments = [f"{name}={(_FIXTURES | given)[name]}" for name in _argument_names(source, entry)]
    patience = HEAVY_PATIENCE if entry.declaration.heavy else PATIENCE
    facts = [(name, value) for name, value in vars(node).items() if value != getattr(Node, name)]
    start = f"""\
if __name__ in ("__main__", "__mp_main__"):
    {code.names[_RUNNER]}(
        lambda world: {code.names[test]}({", ".join(arguments)}),
        {code.names[adapter]}(),
        {code.names[_NODE]}({", ".join(f"{name}={value!r}" for name, value in facts)}),
        patience={patience},
    )
"""
    top = f"{_docstring(result)}\n\nfrom __future__ import annotations\n\n{code.imports()}"
    bodies = (f"# {'-' * 8} {module.partition('.')[2]}\n\n\n{text}" for module, text in sections)
    return "\n\n\n".join([top, *bodies, start])


def _parameters(
    entry: Entry, keys: dict[str, Any], source: ModuleSource
) -> dict[str, tuple[Piece | None, str]]:
    """A literal, or the decorator's expression and a subscript."""
    node = source.statements[entry.name]
    calls = [one for one in getattr(node, "decorator_list", []) if isinstance(one, ast.Call)]
    expressions = {keyword.arg: keyword.value for call in calls for keyword in call.keywords}
    found: dict[str, tuple[Piece | None, str]] = {}
    for name, key in keys.items():
        values = entry.declaration.parameters[name]
        value = values[key] if isinstance(values, Mapping) else values[int(key)]
        if value is None or type(value) in (str, int, bool):
            found[name] = None, repr(value)
        else:
            found[name] = expression_piece(source, expressions[name]), f"[{key!r}]"
    return found


def _argument_names(source: ModuleSource, entry: Entry) -> list[str]:
    node = source.statements[entry.name]
    assert isinstance(node, ast.FunctionDef)
    return [argument.arg for argument in node.args.args]


def _docstring(result: Result) -> str:
    seen = textwrap.indent(f"{result.status}: {result.summary}\n{result.details}".strip(), "    ")
    text = f"""{textwrap.fill(result.promise or result.case, 96)}

Seen on {result.framework} {result.version}, with {result.nproc} ranks on {result.device}:

{seen}

Run this file with plain `python`. It starts its own ranks, and exits with 1 if the promise is
broken. It is {result.case} of ddp-conformance.
Read it from the end: the case comes last, and above it are the calls into the framework.
"""
    escaped = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return f'"""{escaped}"""'
