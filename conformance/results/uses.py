"""What a training can use, in users' words: the vocabulary of `--uses` and of known issues."""

import difflib
import functools
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import tomli

from conformance.errors import SetupError
from conformance.interface.registry import zoos

ARCHITECTURES, AVERAGING = "architectures", "averaging"
SHARDED_TENSORS = "sharded-tensors"
_FILLERS = {"and", "with", "under", "the"}
_MOST_WORDS = 200


@dataclass(frozen=True)
class Use:
    synonyms: Sequence[str]
    #: A regular expression that is searched in case ids.
    cases: str = ""
    ordinary: bool = False


@functools.cache
def vocabulary() -> dict[str, Use]:
    tables = tomli.loads(Path(__file__).with_name("uses.toml").read_text("utf-8"))
    return {name: Use(**table) for name, table in tables.items()}


@functools.cache
def uses_of_case(case: str) -> tuple[str, ...]:
    """A case of plain training has none."""
    return tuple(name for name, pattern in _patterns().items() if pattern.search(case))


def topic_of_case(case: str) -> str:
    return next(iter(uses_of_case(case)), AVERAGING)


def are_ordinary(uses: Iterable[str]) -> bool:
    return all(vocabulary()[name].ordinary for name in uses)


@dataclass(frozen=True)
class Usage:
    """What one user's training uses."""

    uses: frozenset[str]
    #: The architectures that were named, as the zoos name them.
    models: frozenset[str] = frozenset()

    @classmethod
    def read(cls, texts: Sequence[str]) -> "Usage":
        """Commas or spaces part the words. The longest phrase counts: `gradient checkpointing`."""
        words = [word for text in texts for word in _words(text)]
        if not 0 < len(words) <= _MOST_WORDS:
            raise SetupError(f"--uses takes 1 to {_MOST_WORDS} words, as in bf16,accumulation")
        meanings, models = _meanings(), _models()
        uses: set[str] = set()
        named: set[str] = set()
        while words:
            phrases = [_phrase(words[:count]) for count in range(len(words), 0, -1)]
            phrase = next((text for text in phrases if text in meanings or text in models), None)
            if phrase is None and words[0] not in _FILLERS:
                raise SetupError(_unknown(words[0], [*meanings, *models]))
            if phrase in meanings:
                uses.update(meanings[phrase])
            elif phrase:
                named.add(models[phrase])
            del words[: len(phrase.split()) if phrase else 1]
        return cls(frozenset(uses), frozenset(named))

    def __str__(self) -> str:
        return ", ".join(sorted(self.uses | self.models))

    def concerns(self, needs: Collection[str]) -> bool:
        """Whether something that needs these can matter: it needs nothing, or one that is used."""
        return not needs or not self.uses.isdisjoint(needs)

    def concerns_case(self, case: str) -> bool:
        first_word = re.split(r"[-\]]", case.partition("[")[2])[0]
        return first_word in self.models or self.concerns(uses_of_case(case))


@functools.cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(use.cases) for name, use in vocabulary().items() if use.cases}


def _meanings() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for name, use in vocabulary().items():
        for text in (name, *use.synonyms):
            meanings.setdefault(_phrase(_words(text)), []).append(name)
    return meanings


def _models() -> dict[str, str]:
    return {_phrase(_words(name)): name for zoo in zoos() for name in zoo.names}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;+_-]+", text.lower())


def _phrase(words: Sequence[str]) -> str:
    """Singular and plural are alike."""
    return " ".join(words).removesuffix("s")


def _unknown(word: str, known: Sequence[str]) -> str:
    near = difflib.get_close_matches(word, known, n=1, cutoff=0.7)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    return (
        f"--uses: {word[:40]!r} is no feature and no model of a zoo.{hint}"
        f" The features: {', '.join(sorted(vocabulary()))}."
    )
