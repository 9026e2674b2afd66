"""What a training can use, in users' words: the vocabulary of `--uses` and of known issues."""

import difflib
import functools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import tomli

from conformance.errors import SetupError
from conformance.interface.registry import installed_frameworks, strategies_of, zoos

ARCHITECTURES, AVERAGING = "architectures", "averaging"
SHARDED_TENSORS = "sharded-tensors"
#: Cases go through these whatever they test, and users do not think of naming them.
_PRESUMED = ("fit", "optimizers", "imports")
_FILLERS = ("and", "with", "under", "the", "true", "enabled", "1", "2", "3")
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
    #: The words that are also the names of strategies, such as `fsdp`.
    strategies: tuple[str, ...] = ()

    @classmethod
    def read(cls, texts: Sequence[str]) -> "Usage":
        """Commas or spaces part the words. The longest phrase counts: `gradient checkpointing`."""
        parts = [
            re.findall(r"[^\s_-]+", part) for text in texts for part in re.split("[,;+]", text)
        ]
        if not 0 < sum(map(len, parts)) <= _MOST_WORDS:
            raise SetupError(f"--uses takes 1 to {_MOST_WORDS} words, as in bf16,accumulation")
        meanings, models, strategies = _meanings(), _models(), _strategies()
        known = {*meanings, *models, *strategies, *map(_key, (*_FILLERS, *installed_frameworks()))}
        keys = [key for words in parts for key in _keys_in(words, known)]
        return cls(
            frozenset(use for key in keys for use in meanings.get(key, ())),
            frozenset(models[key] for key in keys if key in models and key not in meanings),
            tuple(dict.fromkeys(strategies[key] for key in keys if key in strategies)),
        )

    def __str__(self) -> str:
        return ", ".join(sorted(self.uses | self.models))

    def concerns(self, needs: Collection[str]) -> bool:
        """Whether something that needs these can matter: it needs nothing, or one that is used."""
        special = set(needs).difference(_PRESUMED, () if self.models else [ARCHITECTURES])
        return not special or not self.uses.isdisjoint(needs)

    def concerns_case(self, case: str) -> bool:
        first_word = re.split(r"[-\]]", case.partition("[")[2])[0]
        return first_word in self.models or self.concerns(uses_of_case(case))


def _keys_in(words: Sequence[str], known: Collection[str]) -> Iterator[str]:
    while words:
        counts = range(len(words), 0, -1)
        count = next((count for count in counts if _key("".join(words[:count])) in known), 0)
        if not count:
            raise SetupError(_unknown(words[0]))
        yield _key("".join(words[:count]))
        words = words[count:]


@functools.cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(use.cases) for name, use in vocabulary().items() if use.cases}


def _meanings() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for name, use in vocabulary().items():
        for text in (name, *use.synonyms):
            meanings.setdefault(_key(text), []).append(name)
    return meanings


def _models() -> dict[str, str]:
    return {_key(name): name for zoo in zoos() for name in zoo.names}


def _strategies() -> dict[str, str]:
    return {_key(x): x for name in installed_frameworks() for x in strategies_of(name)}


def _key(text: str) -> str:
    """Without case, separators and a plural's ending: `IterableDataset` is `iterable data sets`."""
    return re.sub(r"e?s?$", "", re.sub(r"[\W_]", "", text.lower()))


def _unknown(word: str) -> str:
    words = [text for name, use in vocabulary().items() for text in (name, *use.synonyms)]
    near = difflib.get_close_matches(word.lower(), words, n=1, cutoff=0.75)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    return (
        f"--uses: {word[:40]!r} is no feature and no model of a zoo.{hint}"
        f" The features: {', '.join(sorted(vocabulary()))}."
    )
