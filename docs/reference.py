"""The reference page, from the docstrings. `make catalogue` writes it to docs/api.md."""

import ast
import inspect
import re
from collections.abc import Iterator

from conformance.cases import checks
from conformance.interface import (
    arithmetic,
    data,
    groups,
    random,
    rank,
    reading,
    signatures,
    training,
)
from conformance.interface.watching import Watcher
from conformance.supervisor.worlds.world import World

#: Each title, with its class or the module of its functions.
_SUBJECTS: dict[str, type | object] = {
    "world": World,
    "Assertions": checks,
    "rank": rank.Rank,
    "rank.group": groups.Group,
    "rank.random": random.Random,
    "rank.arithmetic": arithmetic.Arithmetic,
    "Model": training.Model,
    "Optimizer": training.Optimizer,
    "Fitter": training.Fitter,
    "Trainer": training.Trainer,
    "Loader": data.Loader,
    "Watcher": Watcher,
    "StepReader": reading.StepReader,
    "CallReader": signatures.CallReader,
}
#: These are public only to the rest of the harness.
_INTERNAL = {
    "world": ("finish", "abandon", "last_values", "clean_observation", "require_shared"),
    "Watcher": ("report_to", "note_framework"),
}
_COMMENTED = re.compile(r"^ {4}#: (.*)\n {4}([a-z]\w*)", re.MULTILINE)


def reference_page() -> str:
    lead = [
        "# Reference: world, rank and the watcher\n",
        "`make catalogue` generates this page from the docstrings. A test gets a `world`, and its",
        "function gets a `rank` on every rank: see [Writing a case](writing-cases.md). An",
        "[adapter](adapters.md) implements the rank, and uses a `Watcher` to report on scripts.",
    ]
    sections = (line for title in _SUBJECTS for line in _section(title))
    return "\n".join([*lead, *sections]) + "\n"


def _section(title: str) -> Iterator[str]:
    source = inspect.getsource(_SUBJECTS[title])  # type: ignore[arg-type]
    tree = ast.parse(source)
    owner = tree.body[0] if isinstance(tree.body[0], ast.ClassDef) else tree
    yield f"\n## {title}\n"
    if summary := _line(ast.get_docstring(owner)):
        yield f"{summary}\n"
    for text, name in _COMMENTED.findall(source) if owner is not tree else ():
        yield f"- `{name}`: {text}"
    for node in owner.body:
        hidden = ("_", *_INTERNAL.get(title, ()))
        if isinstance(node, ast.FunctionDef) and not node.name.startswith(hidden):
            text = _line(ast.get_docstring(node))
            yield f"- `{_call(node)}`: {text}" if text else f"- `{_call(node)}`"


def _call(function: ast.FunctionDef) -> str:
    """As it is called, so without `self` and without types."""
    if "property" in map(ast.unparse, function.decorator_list):
        return function.name
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"{function.name}({re.sub(r'^self(, /)?(, )?', '', ast.unparse(function.args))})"


def _line(docstring: str | None) -> str:
    return " ".join((docstring or "").split())


if __name__ == "__main__":
    print(reference_page(), end="")
