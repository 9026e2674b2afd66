"""What a case's ranks do, as code, found without a framework or any rank."""

import ast
import contextlib
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from conformance.cases.catalogue import Entry
from conformance.cases.sweeps.operations import Program
from conformance.interface.framework import Framework
from conformance.interface.nodes import DDP
from conformance.interface.refusals import Unsupported
from conformance.interface.registry import installed_frameworks
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt

from .printed_calls import calls_of
from .printing.code import DEFINITION, Unprintable
from .recording import Call, Recording

_SIZE = 2


def outline_of(entry: Entry, case: str) -> str:
    """A written case's own code. A sweep's is the same for all, so there it is the calls."""
    sweep = entry.declaration.sweep
    if sweep is None:
        return "\n\n".join(_sources(entry.function, set()))
    program = sweep.read(case[len(entry.id) + 1 : -1])
    factors = [
        "# " + ", ".join(f"{name}: {word}" for name, word in vars(operation).items())
        for operation in program
    ]
    return "\n".join([*factors, *next(_printed(program), [])])


def _sources(function: Callable[..., Any], seen: set[object]) -> Iterator[str]:
    """After those of the suites' functions that it names."""
    seen.add(function)
    text = inspect.getsource(function)
    for name in (node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)):
        other = function.__globals__.get(name)
        if not inspect.isfunction(other) or other in seen or "<" in other.__qualname__:
            continue
        if ".suites." in other.__module__:
            yield from _sources(other, seen)
    yield text[text.index("def ") :].rstrip()


def _printed(program: Program) -> Iterator[list[str]]:
    """For each framework that can spell it, beginning with the one that can spell most."""
    spellings = [
        (name, spelling)
        for name, adapter in installed_frameworks().items()
        if isinstance(adapter, Framework)
        and not adapter.beneath
        and (spelling := adapter.spelling(DDP))
    ]
    calls: list[Call] = [(lambda rank: program[0].perform(rank, program), [])]
    for name, spelling in sorted(spellings, key=lambda pair: -len(pair[1].texts)):
        with contextlib.suppress(Unprintable, Unsupported):
            _, lines = calls_of(Recording(Attempt(Status.PASS, ""), calls), spelling, _SIZE)
            yield [f"# On {_SIZE} ranks of {name}:", *(DEFINITION.sub("", line) for line in lines)]
