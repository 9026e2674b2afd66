"""Gathers the source that some definitions need into the text of one module.

Nothing is generated: the pieces are copied, and a name is changed only where two would collide.
A method is taken along if anything that is taken uses an attribute of its name, and some
class that is used has not replaced it.
"""

import builtins
import itertools
import re
import sys
from collections.abc import Iterable, Iterator

from .pieces import Attribute, Piece, Span, piece_of
from .sources import Definition, Import, Meaning, source_of


class Slice:
    def __init__(
        self, packages: tuple[str, ...], roots: Iterable[Definition], loose: Iterable[Piece]
    ) -> None:
        """`loose` are expressions that the script uses besides the `roots`."""
        self._packages = packages
        self._definitions: dict[Definition, Piece] = {}
        self._statements: dict[tuple[str, int], Piece] = {}
        self._used: dict[Meaning | Attribute, None] = {}
        self._kept: dict[int, Piece] = {}
        for root in roots:
            self._use(root)
        for piece in loose:
            self._keep(piece)
        while wanted := [
            p for kept in self._kept.values() for p in kept.parts if self._is_newly_wanted(p, kept)
        ]:
            for part in wanted:
                self._keep(part)
        self.names = self._choose_names()

    def imports(self) -> str:
        """The standard library comes first, which a framework may rely on."""
        found = [one for one in self._used if isinstance(one, Import)]
        lines: tuple[set[str], set[str]] = set(), set()
        for one in found:
            is_foreign = (one.package or one.origin).partition(".")[
                0
            ] not in sys.stdlib_module_names
            lines[is_foreign].add(one.statement(self.names[one]))
        for source in {piece.source for piece in self._statements.values()}:
            lines[0].update(
                f"{one.statement(one.name)}  # noqa: F401" for one in source.imports_for_effect()
            )
        groups = (
            sorted(group, key=lambda line: (line.startswith("from"), line)) for group in lines
        )
        text = "\n\n".join("\n".join(group) for group in groups)
        while (
            joined := re.sub(r"^(from \S+ import )(.*)\n\1", r"\1\2, ", text, flags=re.M)
        ) != text:
            text = joined
        return text

    def sections(self) -> Iterator[tuple[str, str]]:
        """Each module's name and text, after those that it needs."""
        for module in self._modules_in_order():
            own = sorted(
                (key, piece) for key, piece in self._statements.items() if key[0] == module
            )
            texts = [self.text(piece).rstrip() for _, piece in own if not self._is_hollow(piece)]
            if texts:
                yield module, _spaced(texts)

    def text(self, piece: Piece) -> str:
        edits: dict[Span, str] = dict(piece.edits)
        edits.update((span, self.names[meaning]) for span, meaning in piece.references)
        edits.update(
            (part.span, self.text(part) if id(part) in self._kept else "") for part in piece.parts
        )
        if piece.bases:
            bases = [
                self.names[b] for b in piece.bases[1] if not self._is_hollow(self._definitions[b])
            ]
            edits[piece.bases[0]] = f"({', '.join(bases)})" if bases else ""
        data, (position, end), text = piece.source.data, piece.span, ""
        for (start, stop), replacement in sorted(edits.items()):
            text += data[position:start].decode() + replacement
            position = stop
        return _tidied(text + data[position:end].decode())

    def _use(self, meaning: Meaning) -> None:
        self._used[meaning] = None
        if isinstance(meaning, Definition):
            self._define(meaning)

    def _define(self, definition: Definition) -> None:
        source = source_of(definition.module, self._packages)
        node = source.statements[definition.name]
        key = (definition.module, node.lineno)
        is_new = key not in self._statements
        self._definitions[definition] = piece_of(source, node) if is_new else self._statements[key]
        if is_new:
            self._statements[key] = self._definitions[definition]
            self._keep(self._statements[key])

    def _keep(self, piece: Piece) -> None:
        self._kept[id(piece)] = piece
        self._used.update(dict.fromkeys(piece.attributes))
        for base in piece.bases[1] if piece.bases else ():
            self._define(base)
        for _, meaning in piece.references:
            if self._definitions.get(meaning) is not piece:  # type: ignore[arg-type]
                self._use(meaning)

    def _is_newly_wanted(self, part: Piece, whole: Piece) -> bool:
        cause = part.wanted_for
        if id(part) in self._kept or (cause and cause not in self._used):
            return False
        return not isinstance(cause, Attribute) or self._can_be_reached(cause.name, whole)

    def _can_be_reached(self, member: str, piece: Piece) -> bool:
        """Not so in a class that is only the base of classes which replace that member."""
        own = {name for name, one in self._definitions.items() if one is piece}
        heirs = (x for x in self._statements.values() if x.bases and own.intersection(x.bases[1]))
        return (
            not own
            or not own.isdisjoint(self._used)
            or any(member not in x.replaces and self._can_be_reached(member, x) for x in heirs)
        )

    def _is_hollow(self, piece: Piece) -> bool:
        """A class that is only there as a base, and of which nothing but its docstring is left."""
        if any(self._definitions[d] is piece for d in self._used if isinstance(d, Definition)):
            return False
        kept = [self.text(part).strip() for part in piece.parts if id(part) in self._kept]
        bases = piece.bases[1] if piece.bases else []
        has_content = any(not text.startswith('"""') for text in kept) or len(piece.references) > 1
        return not has_content and all(self._is_hollow(self._definitions[base]) for base in bases)

    def _choose_names(self) -> dict[Meaning, str]:
        """Imports keep theirs first. No name may be hidden by a local one where it is used."""
        hidden: dict[Meaning, set[str]] = {}
        for piece in self._kept.values():
            for (start, end), meaning in piece.references:
                spelling = piece.source.data[start:end].decode()
                hidden.setdefault(meaning, set()).update(piece.local_names - {spelling})
        names: dict[Meaning, str] = {}
        owners: dict[str, object] = dict.fromkeys(dir(builtins))
        imports = sorted(
            (one for one in self._used if isinstance(one, Import)), key=lambda one: one.package
        )
        meanings: list[Meaning] = [*imports, *self._definitions]
        for meaning in meanings:
            if isinstance(meaning, Import):
                is_root = not meaning.package and meaning.origin.partition(".")[0] == meaning.name
                owner: object = (
                    meaning.name if is_root else f"{meaning.package}.{meaning.origin}".lstrip(".")
                )
                prefix = "imported"
            else:
                owner, prefix = meaning, meaning.module.rpartition(".")[2]
            name = meaning.name
            while name in hidden.get(meaning, ()) or owners.setdefault(name, owner) != owner:
                name = f"{prefix.upper() if name.isupper() else prefix}_{name.lstrip('_')}"
            names[meaning] = name
        return names

    def _modules_in_order(self) -> list[str]:
        order: dict[str, None] = {}
        seen = set()

        def visit(module: str) -> None:
            if module not in seen:
                seen.add(module)
                for other in self._needs(module):
                    visit(other)
                order[module] = None

        for module, _ in self._statements:
            visit(module)
        return list(order)

    def _needs(self, module: str) -> list[str]:
        pieces = [piece for piece in self._kept.values() if piece.source.module == module]
        meanings = [meaning for piece in pieces for _, meaning in piece.references]
        meanings += [base for piece in pieces if piece.bases for base in piece.bases[1]]
        return [meaning.module for meaning in meanings if isinstance(meaning, Definition)]


def _tidied(text: str) -> str:
    """Mend the blank lines and the empty class that leaving things out has made."""
    text = re.sub(r"  # type: ignore\S*", "", text).replace("#: ", "# ")
    text = re.sub(r":\n\n+(?= +\S)", ":\n", re.sub(r"\n{3,}", "\n\n", text))
    text = re.sub(r"def \w+\(\n[^:]*?\):", _on_one_line, text)
    is_empty_class = re.fullmatch(r"(@.*\n)*class .*:\s*", text)
    return f"{text.rstrip()}\n    pass\n" if is_empty_class else text


def _on_one_line(signature: re.Match[str]) -> str:
    joined = re.sub(r"(?<=\() |,? (?=\):)", "", " ".join(signature[0].split()))
    return joined if len(joined) < 96 else signature[0]


def _spaced(statements: list[str]) -> str:
    is_block = [bool(re.search(r"^(def|class) ", text, re.MULTILINE)) for text in statements]
    gaps = ["\n\n\n" if this or that else "\n" for this, that in itertools.pairwise(is_block)]
    return "".join(text + gap for text, gap in zip(statements, [*gaps, ""], strict=True))
