"""Patterns of case ids, and the forms in which pytest and our reports print an id."""

import difflib
import fnmatch
import functools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from conformance.cases.catalogue import Entry, catalogue, sweeps
from conformance.cases.promises import Declaration
from conformance.cases.sweeps.sweep import THOROUGH_DEPTH, USUAL_DEPTH, Sweep
from conformance.errors import SetupError

from .factor_sets import factor_set, split

#: The end of pytest's node id, such as `-paddle==3.3.1-n2]`, from the framework's name on.
_COLUMN = re.compile(r"(?:==|@)[^\[\]=@]*-n(\d+)\]$")
#: What the qualification report, JUnit and the matrix put after an id.
_REMARK = re.compile(r" (?:at (\d+) ranks?|\(.*, n=(\d+)\)|~)$")
_MARKDOWN_ESCAPE = re.compile(r"\\([^\w\s]|_)")


@dataclass(frozen=True)
class Selection:
    """What `--case`, `--exclude`, `--level`, `--quick` and `--thorough` choose."""

    cases: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()
    quick: bool = False
    thorough: bool = False

    def labels(self, test: str, sweep: Sweep) -> list[str]:
        """The combinations to choose from: those of this depth, and any that `--case` names."""
        listed = sweep.labels(THOROUGH_DEPTH if self.thorough else USUAL_DEPTH)
        named = (label for text in self.cases for label in _named_labels(text, test, sweep))
        return list(dict.fromkeys([*listed, *named]))

    def declarations(self) -> dict[str, Declaration]:
        """The bundled cases to choose from, by id."""
        return {case: entry.declaration for entry in catalogue() for case in self.cases_of(entry)}

    def cases_of(self, entry: Entry) -> list[str]:
        """Those of one bundled test to choose from."""
        if (sweep := entry.declaration.sweep) is None:
            return list(entry.cases())
        return [f"{entry.id}[{label}]" for label in self.labels(entry.id, sweep)]

    def admits(self, declaration: Declaration) -> bool:
        """Whether `--level` and `--quick` leave such a case in. `in` asks the patterns."""
        is_too_slow = self.quick and declaration.cost
        return not is_too_slow and (not self.levels or declaration.level in self.levels)

    @property
    def kind(self) -> str:
        """Such as "quick must cases", or nothing if cases are chosen by their ids alone."""
        words = ["quick" if self.quick else "", " and ".join(self.levels), "cases"]
        return " ".join(filter(None, words)) if self.quick or self.levels else ""

    def __contains__(self, case: str) -> bool:
        is_chosen = any(matches_case(pattern, case) for pattern in self.cases or ["*"])
        return is_chosen and not any(matches_case(pattern, case) for pattern in self.excluded)

    def may_mean_some_of(self, test: str) -> bool:
        """By what the texts say before any parameters, and so without listing its cases."""
        heads = tuple(re.split(r"[\[{]", text)[0] for text in self.cases)
        return Selection(heads).may_mean(test)

    def may_mean(self, case: str) -> bool:
        """As `in`, before the texts are resolved."""
        spelt = (pattern for text in self.cases or ["*"] for pattern in _spellings(text))
        is_chosen = any(matches_case(pattern, case) for pattern in spelt)
        return is_chosen and not any(matches_case(pattern, case) for pattern in self.excluded)

    def resolved(self, known: Collection[str], sizes: Collection[int]) -> "Selection":
        """With each text as the pattern that it means. One that matches no case is refused."""
        return replace(
            self,
            cases=tuple(read_case_pattern("--case", text, known, sizes) for text in self.cases),
            excluded=tuple(read_case_pattern("--exclude", text, known) for text in self.excluded),
        )


def matches_case(pattern: str, case: str) -> bool:
    """`*` matches anything, and a pattern without brackets covers all of a test's parameters."""
    if chosen := factor_set(pattern):
        return bool(_compile(chosen.test).match(case)) and chosen.covers(case)
    return bool(_compile(pattern).match(case))


def names_a_combination(pattern: str) -> bool:
    """Whether it names one of a bundled sweep, however deep."""
    return any(any(_named_labels(pattern, test, sweep)) for test, sweep in sweeps().items())


def may_mean_any(text: str, cases: Collection[str]) -> bool:
    return matches_any(text, cases) or _respelt(text, cases) is not None


def read_case_pattern(
    flag: str, text: str, cases: Collection[str], sizes: Collection[int] = ()
) -> str:
    """The pattern that the user means. If the text names a rank count, it is one of `sizes`."""
    if matches_any(text, cases):
        return text
    pattern = _respelt(text, cases)
    if pattern is None:
        raise SetupError(f"{flag}: {no_match(text, cases)}")
    named = _REMARK.search(text.strip()) or _COLUMN.search(text.strip())
    if sizes and named and named.lastindex and int(named[named.lastindex]) not in sizes:
        raise SetupError(f"{flag}: {text} is at a rank count that --nproc does not ask for")
    return pattern


def no_match(text: str, cases: Collection[str]) -> str:
    """Say so, and name the nearest file, test or case."""
    parts = (part for case in cases for part in (*case.split("::", 1), case.partition("[")[0]))
    names = {*cases, *parts}
    near = _respelt(text, cases) or next(iter(difflib.get_close_matches(text, names, 1)), None)
    hint = f" Did you mean {_respelt(near, cases)}?" if near else ""
    return f"no case matches {text!r}.{hint}"


def _named_labels(text: str, test: str, sweep: Sweep) -> Iterator[str]:
    for pattern in _spellings(text):
        chosen, (head, label) = factor_set(pattern), split(pattern)
        if chosen and matches_case(chosen.test, test):
            yield from chosen.simplest_labels(sweep)
        elif label and matches_case(head, test) and label in sweep:
            yield label


def _respelt(text: str, cases: Collection[str]) -> str | None:
    return next((pattern for pattern in _spellings(text) if matches_any(pattern, cases)), None)


def _spellings(text: str) -> Iterator[str]:
    text = _REMARK.sub("", text.strip())
    for unescaped in dict.fromkeys([text, _MARKDOWN_ESCAPE.sub(r"\1", text)]):
        for case in _without_column(unescaped):
            yield from _without_folders(case)


def _without_column(text: str) -> Iterator[str]:
    """Parameters and frameworks' names may both hold a hyphen, so each one is tried."""
    yield text
    if column := _COLUMN.search(text):
        test, _, words = text[: column.start()].partition("[")
        parameters = words.split("-")
        for count in reversed(range(len(parameters))):
            yield f"{test}[{'-'.join(parameters[:count])}]" if count else test


def _without_folders(text: str) -> Iterator[str]:
    """The terminal's matrix leaves out the file too."""
    path, separator, name = text.partition("::")
    folders = [path] if "[" in path else path.split("/")
    for start in range(len(folders)):
        yield "/".join(folders[start:]) + separator + name
    yield f"*::{text}"


def matches_any(pattern: str, cases: Collection[str]) -> bool:
    return any(matches_case(pattern, case) for case in cases)


@functools.cache
def _compile(pattern: str) -> re.Pattern[str]:
    """Through fnmatch, whose expressions stay quick however many stars there are."""
    glob = re.sub(r"[\[?]", r"[\g<0>]", pattern)
    globs = [glob] if "[" in pattern else [glob, f"{glob}::*", f"{glob}[[]*]"]
    return re.compile("|".join(map(fnmatch.translate, globs)))
