"""Cuts a top-level statement into the parts that a script can keep or leave out."""

import ast
from dataclasses import dataclass, field

from .sources import (
    SCOPES,
    Definition,
    Import,
    Meaning,
    ModuleSource,
    names_bound_in,
    names_defined,
    source_of,
)

Span = tuple[int, int]
#: What only serves the suite's supervisor and reports.
_HARNESS_MODULES = ("conformance.interface.tracing", "conformance.cases.promises")
_HARNESS_IMPORTS = ("abc",)
#: Classes whose objects always go by the class's own name, so that their uses can be told apart.
_NAMED_FAMILIES = ("framework", "world", "job", "rank", "random")


@dataclass(frozen=True)
class Attribute:
    #: The root class, in lower case, if it is one of the named families.
    family: str
    name: str

    @classmethod
    def anywhere(cls, name: str) -> set["Attribute"]:
        """What a text may name, if it is given to getattr."""
        return {cls(family, name) for family in ("", *_NAMED_FAMILIES)}


@dataclass
class Piece:
    """Some text of a source. A class's members and a table's rows are pieces of their own."""

    source: ModuleSource
    span: Span
    #: The attribute or the definition whose use makes it needed.
    wanted_for: Attribute | Definition | None = None
    parts: list["Piece"] = field(default_factory=list)
    references: list[tuple[Span, Meaning]] = field(default_factory=list)
    attributes: set[Attribute] = field(default_factory=set)
    local_names: set[str] = field(default_factory=set)
    edits: list[tuple[Span, str]] = field(default_factory=list)
    #: Of a class: the span of its parentheses, and the bases that are ours.
    bases: tuple[Span, list[Definition]] | None = None
    #: Of a class: the members that it defines without calling those of its bases.
    replaces: set[str] = field(default_factory=set)


def piece_of(source: ModuleSource, node: ast.stmt) -> Piece:
    piece = Piece(source, source.whole_lines(node))
    reader = _PieceReader(piece)
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        keyword = b"def " if isinstance(node, ast.FunctionDef) else b"class "
        start = source.data.index(keyword, source.start(node)) + len(keyword)
        piece.references.append(
            ((start, start + len(node.name)), Definition(source.module, node.name))
        )
    if isinstance(node, ast.ClassDef):
        reader.read_class(node)
    else:
        reader.read(node, frozenset())
    return piece


def expression_piece(source: ModuleSource, node: ast.expr) -> Piece:
    piece = Piece(source, (source.start(node), source.end(node)))
    _PieceReader(piece).read(node, frozenset())
    return piece


class _PieceReader:
    def __init__(self, piece: Piece, family: str = "") -> None:
        self._family = family
        self._piece = piece
        self._source = piece.source

    def read_class(self, node: ast.ClassDef) -> None:
        source = self._source
        self._family = self._family_of(node)
        bases = [base for base in node.bases if not self._is_harness(base)]
        ours = [m for base in bases for m in self._meanings(base) if isinstance(m, Definition)]
        # A framework calls the methods of its own classes' heirs, under names that we never use.
        is_frameworks = len(ours) < len(bases)
        if node.bases and not is_frameworks:
            span = source.start(node.bases[0]) - 1, source.end(node.bases[-1]) + 1
            self._piece.bases = span, ours
        for part in [*node.decorator_list, *(bases if is_frameworks else [])]:
            self.read(part, frozenset())
        text = source.data[source.start(node) : source.end(node)]
        for member in node.body:
            name = next(iter(names_defined(member)), "__doc__")
            is_field = bool(node.decorator_list) and isinstance(member, ast.AnnAssign)
            if self._is_placeholder(member):
                self._piece.edits.append((source.whole_lines(member), ""))
            elif is_frameworks or is_field or name.startswith("__"):
                self._add_part(None, member)
            else:
                self._add_part(Attribute(self._family, name), member)
                if f"super().{name}".encode() not in text:
                    self._piece.replaces.add(name)

    def read(self, node: ast.AST, local: frozenset[str]) -> None:
        source, piece = self._source, self._piece
        if isinstance(node, ast.Name | ast.Attribute) and (meanings := self._meanings(node, local)):
            piece.references += [((source.start(node), source.end(node)), one) for one in meanings]
        elif isinstance(node, ast.stmt) and self._is_noise(node):
            piece.edits.append((source.whole_lines(node), ""))
        elif isinstance(node, SCOPES):
            self._read_scope(node, local)
        elif isinstance(node, ast.Dict) and self._is_table(node):
            for key, value in zip(node.keys, node.values, strict=True):
                assert key
                self._add_part(self._meanings(key)[0], key, value)  # type: ignore[arg-type]
        elif isinstance(node, ast.Assign) and (member := self._optional_member(node, local)):
            self._add_part(member, node.value, local=local)
        else:
            if isinstance(node, ast.Attribute) and not self._is_foreign(node, local):
                piece.attributes.add(self._attribute(node))
            elif isinstance(node, ast.Constant) and ".suites." in source.module:
                piece.attributes |= Attribute.anywhere(str(node.value))
            self._keep_blocks(node)
            for child in ast.iter_child_nodes(node):
                self.read(child, local)

    def _keep_blocks(self, node: ast.AST) -> None:
        """One that loses all its statements gets a `pass`."""
        for block in (getattr(node, name, None) for name in ("body", "orelse", "finalbody")):
            if isinstance(block, list) and block and all(map(self._is_noise, block)):
                start, _ = self._source.whole_lines(block[0])
                self._piece.edits.append(((start, start), f"{' ' * block[0].col_offset}pass\n"))

    def _read_scope(self, node: ast.AST, local: frozenset[str]) -> None:
        inner = local | names_bound_in(node)
        self._piece.local_names |= inner
        if not isinstance(node, ast.FunctionDef | ast.Lambda):
            for child in ast.iter_child_nodes(node):
                self.read(child, inner)
            return
        for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
            self.read(default, local)
        for statement in node.body if isinstance(node.body, list) else [node.body]:
            self.read(statement, inner)
        if isinstance(node, ast.FunctionDef):
            self._drop_annotations(node)
            for decorator in node.decorator_list:
                if self._is_harness(decorator):
                    self._piece.edits.append((self._source.whole_lines(decorator), ""))
                else:
                    self.read(decorator, local)

    def _drop_annotations(self, node: ast.FunctionDef) -> None:
        """They would draw in classes that the case never uses."""
        source, edits = self._source, self._piece.edits
        for argument in (one for one in ast.walk(node.args) if isinstance(one, ast.arg)):
            if argument.annotation:
                start, end = source.start(argument) + len(argument.arg), source.end(argument)
                has_default = source.data.startswith(b" = ", end)
                edits.append(((start, end + 3 * has_default), "=" * has_default))
        if node.returns:
            start = source.data.rindex(b")", 0, source.start(node.returns)) + 1
            edits.append(((start, source.end(node.returns)), ""))

    def _add_part(
        self,
        wanted_for: Attribute | Definition | None,
        *nodes: ast.stmt | ast.expr,
        local: frozenset[str] = frozenset(),
    ) -> None:
        part = Piece(self._source, self._source.whole_lines(*nodes), wanted_for)
        if isinstance(nodes[0], ast.Assign | ast.AnnAssign):
            local |= set(names_defined(nodes[0]))
        for node in nodes:
            _PieceReader(part, self._family).read(node, local)
        self._piece.parts.append(part)

    def _meanings(self, node: ast.AST, local: frozenset[str] = frozenset()) -> list[Meaning]:
        if isinstance(node, ast.Name):
            return [] if node.id in local else self._source.meanings(node.id)
        owners = self._meanings(node.value, local) if isinstance(node, ast.Attribute) else []
        if (
            isinstance(node, ast.Attribute)
            and owners
            and isinstance(owners[0], Definition)
            and not owners[0].name
        ):
            return source_of(owners[0].module, self._source.packages).exported(node.attr)
        return []

    def _family_of(self, node: ast.ClassDef) -> str:
        for base in (one for given in node.bases for one in self._meanings(given)):
            if isinstance(base, Definition) and base.module not in _HARNESS_MODULES:
                source = source_of(base.module, self._source.packages)
                parent = source.statements[base.name]
                assert isinstance(parent, ast.ClassDef)
                return _PieceReader(Piece(source, (0, 0)))._family_of(parent)
        return node.name.lower() if node.name.lower() in _NAMED_FAMILIES else ""

    def _attribute(self, node: ast.Attribute) -> Attribute:
        receiver = node.value.func if isinstance(node.value, ast.Call) else node.value
        name = getattr(receiver, "id", None) or getattr(receiver, "attr", "")
        owner = self._source.statements.get(name)
        if isinstance(owner, ast.ClassDef):
            return Attribute(self._family_of(owner), node.attr)
        family = self._family if name in ("self", "super") else name
        return Attribute(family if family in _NAMED_FAMILIES else "", node.attr)

    def _is_foreign(self, node: ast.expr, local: frozenset[str]) -> bool:
        """Such as `np.random.rand`, which is no use of any class of ours."""
        while isinstance(node, ast.Attribute):
            node = node.value
        return any(isinstance(meaning, Import) for meaning in self._meanings(node, local))

    def _optional_member(self, node: ast.Assign, local: frozenset[str]) -> Attribute | None:
        """A part that every rank is given, and that a case may never use."""
        target = node.targets[0]
        is_part = self._family == "rank" and isinstance(node.value, ast.Call) and "self" in local
        return self._attribute(target) if is_part and isinstance(target, ast.Attribute) else None

    def _is_harness(self, node: ast.AST) -> bool:
        return any(
            one.package in _HARNESS_IMPORTS
            if isinstance(one, Import)
            else one.module in _HARNESS_MODULES
            for one in self._meanings(node.func if isinstance(node, ast.Call) else node)
        )

    def _is_noise(self, node: ast.stmt) -> bool:
        if isinstance(node, ast.Assign):
            return names_defined(node) == ["__tracebackhide__"]
        if isinstance(node, ast.If):
            return all(map(self._is_noise, [*node.body, *node.orelse]))
        is_harness_call = isinstance(node, ast.Expr) and self._is_harness(node.value)
        return is_harness_call or self._source.imports_ours(node)

    def _is_placeholder(self, member: ast.stmt) -> bool:
        """A method that the interface only declares."""
        if not isinstance(member, ast.FunctionDef) or ".interface." not in self._source.module:
            return False
        body = member.body[1:] if ast.get_docstring(member) else member.body
        is_abstract = any(ast.unparse(one) == "abstractmethod" for one in member.decorator_list)
        return is_abstract or (len(body) == 1 and isinstance(body[0], ast.Raise))

    def _is_table(self, node: ast.Dict) -> bool:
        """One row on each line, for each of some classes of ours."""
        keys = [key and self._meanings(key) for key in node.keys]
        lines = {key.lineno for key in node.keys if key} - {node.lineno}
        return len(lines) == len(keys) > 0 and all(
            key and isinstance(key[0], Definition) for key in keys
        )
