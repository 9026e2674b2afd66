"""Combinations of factors: how they are named, listed, drawn at random and shrunk."""

from __future__ import annotations

import itertools
import random
from dataclasses import replace
from typing import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from .operations import Operation, Program

#: How many factors a combination changes at most: by default, and with `--thorough`.
USUAL_DEPTH, THOROUGH_DEPTH = 2, 3
BASE = "base"


class Sweep(Mapping[str, Program]):
    """Programs by their labels. It lists those of the usual depth, and can look up any.

    A label has the words that differ from the base, as in `gather-strided`. A `+` joins the
    operations of a longer program.
    """

    def __init__(
        self,
        base: Operation,
        /,
        rare: str = "",
        also: Sequence[str] = (),
        thorough: str = "",
        **factors: str,
    ) -> None:
        """Each factor gives its words other than the base's, with spaces between them.

        A `rare` word counts as two changes, so a default run tries it only alone. The labels in
        `also` are listed although they have more changes than a default run tries. The words in
        `thorough` are left to `--thorough`.
        """
        self._base = base
        self._rare, self._thorough = set(rare.split()), set(thorough.split())
        self._words = {name: words.split() for name, words in factors.items()}
        self._factor_of = {word: name for name, words in self._words.items() for word in words}
        #: The words that differ from the base's.
        self.changes = frozenset(self._factor_of)
        everything = [*vars(base).values(), *itertools.chain(*self._words.values())]
        if repeated := {word for word in everything if everything.count(word) > 1}:
            raise ValueError(f"a sweep's words must differ, and {min(repeated)} is there twice")
        for word in self._factor_of:
            self._with(base, [word]).require_known_words()
        self._also = also
        self._labels: dict[int, list[str]] = {}
        self._programs: dict[str, Program] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels(USUAL_DEPTH))

    def __len__(self) -> int:
        return len(self.labels(USUAL_DEPTH))

    def __getitem__(self, label: str) -> Program:
        if label not in self._programs:
            program = self.read(label)
            if self.label(program) != label or not _is_meaningful(program):
                raise KeyError(label)
            self._programs[label] = program
        return self._programs[label]

    def crossing(self, crossed: Iterable[Sequence[str]], rare: str = "") -> Sweep:
        """A copy that also lists, for each of `crossed`, the programs with a word of each text."""
        combinations = (x for texts in crossed for x in itertools.product(*map(str.split, texts)))
        also = filter(None, (self.label_of([words]) for words in combinations))
        factors = {name: " ".join(words) for name, words in self._words.items()}
        return Sweep(self._base, rare, list(also), " ".join(self._thorough), **factors)

    def labels(self, depth: int) -> list[str]:
        """Those with the fewest changes come first."""
        if depth not in self._labels:
            self._labels[depth] = list(dict.fromkeys(self._listed(depth)))
        return self._labels[depth]

    def label(self, program: Program) -> str:
        first, *later = program
        changes = [self._changes(first, self._words)]
        changes += (self._changes(operation, self._varying()) for operation in later)
        return _joined(changes)

    def label_of(self, operations: Sequence[Collection[str]]) -> str | None:
        """That of the program whose operations have these words and no other change, if any."""
        unordered = _joined(self.changes.intersection(words) for words in operations)
        label = self.label(self.read(unordered))
        has_all = all(map(set.issuperset, self.words(label), operations))
        return label if has_all and label in self else None

    def read(self, label: str) -> Program:
        """As a lookup, but whether or not the program is meaningful."""
        program: Program = ()
        for words in _split(label):
            program += (self._with(self._start_of_next(program), words),)
        return program

    def words(self, label: str) -> list[set[str]]:
        """For each operation, the values of all its factors, the unchanged ones included."""
        return [set(vars(operation).values()) for operation in self.read(label)]

    def draw(self, dice: random.Random, length: int, changes: int) -> Program:
        """A program of at most `length` operations, each with at most `changes` changes."""
        program: Program = ()
        for _ in range(20 * length):
            names = list(self._varying() if program else self._words)
            # A factor with many words is chosen more often, but does not crowd out the others.
            weights = [len(self._words[name]) ** 0.5 for name in names]
            chosen = dice.choices(names, weights, k=dice.randint(1, changes)) if names else []
            words = [dice.choice(self._words[name]) for name in chosen]
            longer = (*program, self._with(self._start_of_next(program), words))
            if _is_meaningful(longer):
                program = longer
            if len(program) == length:
                break
        return program or (self._base,)

    def shrink(self, program: Program, fails: Callable[[Program], bool]) -> Program:
        """Drop operations and changes for as long as the program still fails."""
        for simpler in self._simpler(program):
            if _is_meaningful(simpler) and fails(simpler):
                return self.shrink(simpler, fails)
        return program

    def _listed(self, depth: int) -> Iterator[str]:
        for count in range(depth + 1):
            for factors in itertools.combinations(self._words.values(), count):
                for words in itertools.product(*factors):
                    is_listed = self._weight(words) <= depth and (
                        depth > USUAL_DEPTH or self._thorough.isdisjoint(words)
                    )
                    if is_listed and self._with(self._base, words).is_meaningful():
                        yield "-".join(words) or BASE
        if depth >= USUAL_DEPTH:
            yield from self._also

    def _simpler(self, program: Program) -> Iterator[Program]:
        if len(program) > 1:
            yield from ((operation,) for operation in program)
        if len(program) > 2:
            yield from (program[:n] + program[n + 1 :] for n in range(len(program)))
        changes = _split(self.label(program))
        for n, words in enumerate(changes):
            for dropped in words:
                fewer = [word for word in words if word != dropped]
                yield self.read(_joined([*changes[:n], fewer, *changes[n + 1 :]]))

    def _start_of_next(self, program: Program) -> Operation:
        if not program:
            return self._base
        return replace(program[0], **{name: getattr(self._base, name) for name in self._varying()})

    def _varying(self) -> list[str]:
        return [name for name in self._words if name in (self._base.VARYING or self._words)]

    def _with(self, operation: Operation, words: Iterable[str]) -> Operation:
        return replace(operation, **{self._factor_of[word]: word for word in words})

    def _changes(self, operation: Operation, factors: Iterable[str]) -> list[str]:
        words = (getattr(operation, name) for name in factors)
        return [word for word in words if word in self._factor_of]

    def _weight(self, words: Iterable[str]) -> int:
        return sum(2 if word in self._rare else 1 for word in words)


def _is_meaningful(program: Program) -> bool:
    each_is = all(operation.is_meaningful() for operation in program)
    return each_is and program[0].can_be_chained(program)


def _joined(changes: Iterable[Iterable[str]]) -> str:
    """The label of a program, from the changed words of each operation."""
    return "+".join("-".join(words) or BASE for words in changes)


def _split(label: str) -> list[list[str]]:
    return [[] if part == BASE else part.split("-") for part in label.split("+")]
