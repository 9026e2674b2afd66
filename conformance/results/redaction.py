"""Keeps the user's environment and credentials out of what is stored.

It comes last, when a verdict is complete, so that nothing is decided on redacted text.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..cases.mismatches import headline_in
from .result import RankReport, Result
from .secrets import (
    URL_CREDENTIALS,
    has_secret_name,
    is_secret,
    passwords_in,
    printed_forms,
    secret_arguments,
)
from .status import Status

MASK = "****"
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\))")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_URL_PARAMETER = re.compile(r"(?<=[?&])([\w-]{1,40})=([^\s&'\"]+)")
#: A shorter value of an ordinary variable, or part of a secret, would match innocent text.
_TELLING = 8
#: The start and the end of a part of a text, and what is to stand in for it.
Replacement = tuple[int, int, str]


class Redactor:
    """Replaces each variable's value with its name, and makes control characters visible."""

    def __init__(
        self,
        keep: Collection[str] = (),
        environ: Mapping[str, str] = os.environ,
        others: Sequence[Mapping[str, str]] = (),
        arguments: Sequence[str] = (),
    ) -> None:
        """`others` are the variables of other hosts, and `arguments` those of a script."""
        #: What stands in for each text.
        self._ordinary: dict[str, str] = {}
        self._secrets = dict.fromkeys(secret_arguments(arguments), MASK)
        for variables in (*others, environ):
            for name, value in sorted(variables.items(), reverse=True):
                self._secrets.update(dict.fromkeys(passwords_in(value), MASK))
                if name.startswith("PYTEST_") or (
                    name in keep and not has_secret_name(name, value)
                ):
                    continue
                if is_secret(name, value) and not _is_path(value):
                    self._secrets[value] = f"${name}"
                elif len(value) >= _TELLING:
                    self._ordinary[value] = f"${name}"
        self._secrets = _by_form(self._secrets)
        self._parts = {
            form[at : at + _TELLING]: label
            for form, label in self._secrets.items()
            for at in range(len(form) - _TELLING + 1)
        }

    def __call__(self, text: str) -> str:
        return self._redact(text, self._ordinary)

    def secrets_only(self, text: str) -> str:
        """For text that must be the same in runs whose other variables differ."""
        return self._redact(text, {})

    def argument(self, word: str) -> str:
        """A command keeps its paths, so that it can be run again."""
        paths = (value for value in self._ordinary if value.startswith("/") or _is_path(value))
        return self._redact(
            word, {v: self._ordinary[v] for v in self._ordinary.keys() - set(paths)}
        )

    def result(self, result: Result) -> Result:
        """An observed value is compared between runs, so it loses only real secrets."""
        is_observed = result.status is Status.OBSERVED
        return replace(
            result,
            summary=result.summary if is_observed else self(result.summary),
            details=self(result.details),
            ranks=tuple(map(self._rank, result.ranks)),
            notes=tuple(map(self, result.notes)),
            warnings=tuple(replace(one, text=self(one.text)) for one in result.warnings),
            command=tuple(map(self.argument, result.command)),
            likely_issues=tuple(map(self, result.likely_issues)),
        )

    def _rank(self, rank: RankReport) -> RankReport:
        texts = ("state", "location", "stack", "native_stack", "output")
        redacted: dict[str, Any] = {name: self(getattr(rank, name)) for name in texts}
        return replace(rank, **redacted)

    def _redact(self, text: str, ordinary: Mapping[str, str]) -> str:
        text = printable(text)  # first, since a colour code may stand inside a secret
        spans = [*self._secret_spans(text), *_url_spans(text)]
        for value, label in ordinary.items():
            spans += _spans_of(re.escape(printable(value)), text, label) if text else ()
        pieces, end = [], 0
        for start, stop, label in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= end:
                pieces += [text[end:start], label]
            end = max(end, stop)
        return "".join(pieces) + text[end:]

    def _secret_spans(self, text: str) -> Iterator[Replacement]:
        """Whole secrets, and what is left of one that pytest or a limit of ours has cut."""
        for form, label in self._secrets.items() if text else ():
            word = re.escape(form)
            yield from _spans_of(word if len(form) > 3 else rf"(?<!\w){word}(?!\w)", text, label)
            for size in range(3, min(len(form), _TELLING)) if "..." in text else ():
                head, tail = re.escape(form[:size]), re.escape(form[-size:])
                yield from _spans_of(rf"{head}(?=\.\.\.)|(?<=\.\.\.){tail}", text, label)
        for at in range(len(text) - _TELLING + 1) if self._parts else ():
            if label_here := self._parts.get(text[at : at + _TELLING]):
                yield at, at + _TELLING, label_here


def _by_form(labels: Mapping[str, str]) -> dict[str, str]:
    forms = ((printable(form), labels[value]) for value in labels for form in printed_forms(value))
    return {form: label for form, label in forms if form}


def _spans_of(pattern: str, text: str, label: str) -> Iterator[Replacement]:
    return ((*found.span(), label) for found in re.finditer(pattern, text) if found[0])


def _url_spans(text: str) -> Iterator[Replacement]:
    yield from ((*found.span(), MASK) for found in URL_CREDENTIALS.finditer(text))
    for found in _URL_PARAMETER.finditer(text):
        if has_secret_name(found[1], found[2]):
            yield *found.span(2), MASK


def _is_path(value: str) -> bool:
    return ("/" in value or "." in value) and os.access(value, os.F_OK)


def unredacted(text: str) -> str:
    """A stored text as it was, as far as this process has the same variables."""
    return os.path.expandvars(text)


def summary_holds(summary: str, details: str, text: str) -> bool:
    """A failed assertion's headline counts too: it has no values, which differ between releases."""
    return any(text in one or text in unredacted(one) for one in (summary, headline_in(details)))


def printable(text: str) -> str:
    """The text without anything that a terminal would obey or UTF-8 cannot hold."""
    plain = _ESCAPE_SEQUENCE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], plain)


def shortened(text: str, length: int = 300) -> str:
    """The dots let a secret that was cut there be recognised."""
    return text if len(text) <= length else f"{text[: length - 3]}..."
