"""Makes a failed `assert` in a user's rank function show its values, with or without pytest."""

from __future__ import annotations

import ast
import reprlib
import tokenize
from types import CodeType
from typing import Any

_SEEN = "_values_in_assert"
_repr = reprlib.Repr()
_repr.maxother = _repr.maxstring = 200
_repr.maxlist = _repr.maxtuple = _repr.maxdict = 20


def compile_with_values(file: str) -> CodeType:
    with tokenize.open(file) as source:
        text = source.read()
    tree = _Rewriter(text).visit(ast.parse(text, file))
    return compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)


class Seen:
    """The values of one assertion's operands, as they were when it was evaluated."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._values: dict[str, Any] = {}

    def note(self, text: str, value: Any) -> Any:
        self._values[text] = value
        return value

    def explain(self, *message: Any) -> str:
        values = (
            f"{text} = {' '.join(_repr.repr(value).split())}"
            for text, value in self._values.items()
        )
        where = f", where {', '.join(values)}" if self._values else ""
        return "".join(f"{part}: " for part in message) + f"assert {self._text}{where}"


class _Rewriter(ast.NodeTransformer):
    def __init__(self, source: str) -> None:
        self._source = source

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        text = self._text(node.test)
        making = f"{_SEEN} = __import__('sys').modules[{__name__!r}].Seen({text!r})"
        (begin,) = ast.parse(making).body
        end = ast.parse(f"del {_SEEN}").body[0]  # or it would keep the operands alive
        for part in (*ast.walk(begin), *ast.walk(end)):
            ast.copy_location(part, node)
        node.test = self._with_notes(node.test)
        node.msg = ast.copy_location(_call("explain", *filter(None, [node.msg])), node)
        return [begin, node, end]

    def _with_notes(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BoolOp):
            node.values = list(map(self._with_notes, node.values))
        elif isinstance(node, ast.UnaryOp):
            node.operand = self._with_notes(node.operand)
        elif isinstance(node, ast.Compare):
            node.left, *node.comparators = map(self._noted, [node.left, *node.comparators])
        elif isinstance(node, ast.Call):
            node.args = list(map(self._noted, node.args))
            if isinstance(node.func, ast.Attribute) and not isinstance(
                node.func.value, (ast.Name, ast.Attribute)
            ):
                node.func.value = self._with_notes(node.func.value)  # as in (a == b).all()
        else:
            return self._noted(node)
        return node

    def _noted(self, node: ast.expr) -> ast.expr:
        is_plain = all(
            isinstance(inner, (ast.Constant, ast.List, ast.Tuple, ast.Load))
            for inner in ast.walk(node)
        )
        if is_plain or isinstance(node, (ast.Starred, ast.GeneratorExp, ast.Lambda)):
            return node
        return ast.copy_location(_call("note", ast.Constant(self._text(node)), node), node)

    def _text(self, node: ast.expr) -> str:
        return " ".join((ast.get_source_segment(self._source, node) or "").split())


def _call(method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(
        ast.Attribute(ast.Name(_SEEN, ast.Load()), method, ast.Load()), list(arguments), []
    )
