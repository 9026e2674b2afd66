"""Our own modules as text: what each defines, and what the names in it stand for."""

import ast
import functools
import importlib.util
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Definition:
    """A top-level name in one of our modules. Without a `name`, the module itself."""

    module: str
    name: str = ""


@dataclass(frozen=True)
class Import:
    """Something from outside, as `import origin` or `from package import origin`."""

    package: str
    origin: str
    name: str

    def statement(self, name: str) -> str:
        is_plain = name == (self.origin if self.package else self.origin.partition(".")[0])
        alias = "" if is_plain else f" as {name}"
        return f"from {self.package} " * bool(self.package) + f"import {self.origin}{alias}"


Meaning = Definition | Import


class ModuleSource:
    def __init__(self, module: str, packages: tuple[str, ...]) -> None:
        """The modules of `packages` are ours. Nothing is imported that imports a framework."""
        spec = importlib.util.find_spec(module)
        assert spec and spec.origin
        self.module, self.path = module, Path(spec.origin)
        self.packages, self._parent = packages, spec.parent or ""
        self.data = self.path.read_text("utf-8").encode()  # ast counts columns in bytes
        self.lines = self.data.splitlines(keepends=True)
        self._starts = [0, *itertools.accumulate(map(len, self.lines))]
        self.tree = ast.parse(self.data)
        self.statements = {name: node for node in self.tree.body for name in names_defined(node)}
        self.imported: dict[str, list[Meaning]] = {}
        for node in ast.walk(self.tree):
            if self.imports_ours(node) or node in self.tree.body:
                for name, meaning in self._bindings(node):
                    self.imported.setdefault(name, []).append(meaning)

    def meanings(self, name: str) -> list[Meaning]:
        """Several only for `import a.b` beside `import a.c`, and none for a builtin."""
        if name in self.statements:
            return [Definition(self.module, name)]
        found = self.imported.get(name, [])
        if found and isinstance(found[0], Definition):
            return source_of(found[0].module, self.packages).exported(found[0].name)
        return found

    def exported(self, name: str) -> list[Meaning]:
        is_own = name in self.statements or name in self.imported
        return self.meanings(name) if is_own else [Definition(f"{self.module}.{name}")]

    def imports_ours(self, node: ast.AST) -> bool:
        return (
            isinstance(node, ast.ImportFrom)
            and self._origin(node).partition(".")[0] in self.packages
        )

    def imports_for_effect(self) -> list[Import]:
        """Those that are marked as unused on purpose."""
        marked = [node for node in self.tree.body if b"noqa: F401" in self.lines[node.lineno - 1]]
        return [
            found
            for node in marked
            for _, found in self._bindings(node)
            if isinstance(found, Import)
        ]

    def start(self, node: ast.AST) -> int:
        return self.line_start(node.lineno) + int(node.col_offset)  # type: ignore[attr-defined]

    def end(self, node: ast.AST) -> int:
        return self.line_start(node.end_lineno) + int(node.end_col_offset)  # type: ignore[attr-defined]

    def line_start(self, number: int) -> int:
        return self._starts[number - 1]

    def whole_lines(
        self, first: ast.stmt | ast.expr, last: ast.stmt | ast.expr | None = None
    ) -> tuple[int, int]:
        """With any decorators, and the comments just above."""
        number = min(node.lineno for node in [first, *getattr(first, "decorator_list", [])])
        while self.lines[number - 2].lstrip().startswith(b"#"):
            number -= 1
        return self.line_start(number), self.line_start(((last or first).end_lineno or 0) + 1)

    def _origin(self, node: ast.ImportFrom) -> str:
        return importlib.util.resolve_name("." * node.level + (node.module or ""), self._parent)

    def _bindings(self, node: ast.AST) -> Iterator[tuple[str, Meaning]]:
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, Import("", alias.name, name)
        elif isinstance(node, ast.ImportFrom):
            origin = self._origin(node)
            for alias in node.names:
                name, is_ours = alias.asname or alias.name, self.imports_ours(node)
                yield (
                    name,
                    Definition(origin, alias.name) if is_ours else Import(origin, alias.name, name),
                )


@functools.cache
def source_of(module: str, packages: tuple[str, ...]) -> ModuleSource:
    return ModuleSource(module, packages)


def names_defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = (
        node.targets
        if isinstance(node, ast.Assign)
        else [node.target]
        if isinstance(node, ast.AnnAssign)
        else []
    )
    return [
        name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)
    ]


def names_bound_in(scope: ast.AST) -> set[str]:
    """The local names of a function or a comprehension."""
    if isinstance(scope, ast.FunctionDef | ast.Lambda):
        bound = {node.arg for node in ast.walk(scope.args) if isinstance(node, ast.arg)}
        pending: list[ast.AST] = list(scope.body) if isinstance(scope.body, list) else [scope.body]
    else:
        bound, pending = set(), [generator.target for generator in scope.generators]  # type: ignore[attr-defined]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif isinstance(node, ast.Import):
            bound |= {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            bound.add(node.name)
        if not isinstance(node, (*SCOPES, ast.ClassDef)):
            pending += ast.iter_child_nodes(node)
    return bound


SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
