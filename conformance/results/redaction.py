"""Keeps the user's environment and credentials out of what is stored.

All that ranks have said reaches a file through a `Redactor`: as a result, from which every report
is made, as an event of a history, or as a name in a recording. A result is redacted when its
verdict is complete, so that nothing is decided on redacted text.
"""

import itertools
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .harmless_values import is_plain_word, looks_random
from .result import RankReport, Result
from .secrets import (
    URL_CREDENTIALS,
    Secret,
    has_secret_name,
    is_secret,
    printed_forms,
    secret_fields,
    secrets_in_arguments,
    secrets_in_setting,
    secrets_in_value,
)
from .signatures import Signature
from .status import Status

MASK = "****"
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\))")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_URL_PARAMETER = re.compile(r"(?<=[?&])([\w-]{1,40})=([^\s&'\"]+)")
#: A shorter value of an ordinary variable, or part of a secret, would match innocent text.
_TELLING = 8
#: So much of a secret is recognised beside the dots that mark a cut.
_SHORTEST_REST = 3
#: The start and the end of a part of a text, and what is to stand in for it.
Replacement = tuple[int, int, str]


class Redactor:
    """Masks secrets, puts variables' names for their values, and shows control characters."""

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
        labels = dict.fromkeys(secrets_in_arguments(arguments), MASK)
        variables = (
            sorted(environment.items(), reverse=True) for environment in (*others, environ)
        )
        for name, value in dict.fromkeys(itertools.chain(*variables)):
            if name.startswith("PYTEST_"):
                continue
            is_kept = name in keep and not has_secret_name(name, value)
            if is_secret(name, value) and not (is_kept or _is_path(value)):
                labels |= dict.fromkeys(secrets_in_value(value, is_named=True), f"${name}")
                continue
            labels |= dict.fromkeys(secrets_in_setting(value), MASK)
            if len(value) >= _TELLING and not is_kept:
                self._ordinary[printable(value)] = f"${name}"
        self._ordinary_without_paths = {
            value: label
            for value, label in self._ordinary.items()
            if not (value.startswith("/") or _is_path(value))
        }
        self._secrets: dict[str, str] = {}
        self._parts: dict[str, str] = {}
        for secret, label in labels.items():
            for form in filter(None, map(printable, printed_forms(secret.text))):
                self._secrets[form] = label
                self._parts |= dict.fromkeys(_telling_parts(form, secret), label)

    def __call__(self, text: str) -> str:
        return self._redact(text, self._ordinary)

    def secrets_only(self, text: str) -> str:
        """For text that must be the same in runs whose other variables differ."""
        return self._redact(text, {})

    def keeping_paths(self, text: str) -> str:
        """For a command, which is to be run again, and for a history, which is judged again."""
        return self._redact(text, self._ordinary_without_paths)

    def result(self, result: Result) -> Result:
        """An observed value is compared between runs, so it loses only real secrets."""
        is_observed = result.status is Status.OBSERVED
        is_bundled = not (result.file or result.command)
        return replace(
            result,
            summary=result.summary if is_observed else self(result.summary),
            details=self(result.details),
            signature=result.signature and self._signature(result.signature, is_bundled),
            ranks=tuple(map(self._rank, result.ranks)),
            notes=tuple(map(self, result.notes)),
            warnings=tuple(
                replace(warning, text=self(warning.text)) for warning in result.warnings
            ),
            command=tuple(map(self.keeping_paths, result.command)),
            likely_issues=tuple(map(self, result.likely_issues)),
        )

    def _signature(self, signature: Signature, is_bundled: bool) -> Signature:
        """Its subject and kind are compared exactly between runs, so they lose only secrets.

        Those of a bundled case are our own words, and lose nothing.
        """
        subject, kind = signature.subject, signature.kind
        if not is_bundled:
            subject, kind = self.secrets_only(subject), self.secrets_only(kind)
        return replace(signature, subject=subject, kind=kind, message=self(signature.message))

    def _rank(self, rank: RankReport) -> RankReport:
        texts = ("state", "location", "stack", "native_stack", "output")
        redacted: dict[str, Any] = {name: self(getattr(rank, name)) for name in texts}
        return replace(rank, **redacted)

    def _redact(self, text: str, ordinary: Mapping[str, str]) -> str:
        text = printable(text)  # first, since a colour code may stand inside a secret
        spans = [*self._secret_spans(text), *_labelled_spans(text)]
        for value, label in ordinary.items():
            if value in text:
                spans += _spans_of(re.escape(value), text, label)
        pieces, end = [], 0
        for start, stop, label in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= end:
                pieces += [text[end:start], label]
            end = max(end, stop)
        return "".join(pieces) + text[end:]

    def _secret_spans(self, text: str) -> Iterator[Replacement]:
        """Whole secrets, and what is left of one that pytest or a limit of ours has cut."""
        cuts = [dots.span() for dots in re.finditer(r"\.{3,}", text)]
        for form, label in self._secrets.items():
            if form in text:
                word = re.escape(form)
                pattern = word if len(form) > 3 else rf"(?<!\w){word}(?!\w)"
                yield from _spans_of(pattern, text, label)
            for cut in cuts:
                yield from ((*span, label) for span in _rests_beside(cut, form, text))
        if not self._parts:
            return
        for at in range(len(text) - _TELLING + 1):
            if label_here := self._parts.get(text[at : at + _TELLING]):
                yield at, at + _TELLING, label_here


def _telling_parts(form: str, secret: Secret) -> Iterator[str]:
    """A value that is only in doubt may be made of words, which other text has too."""
    parts = (form[at : at + _TELLING] for at in range(len(form) - _TELLING + 1))
    return (
        part
        for part in parts
        if secret.is_certain or (looks_random(part) and not is_plain_word(part))
    )


def _rests_beside(cut: tuple[int, int], form: str, text: str) -> Iterator[tuple[int, int]]:
    """The form's beginning before the dots, and its end after them."""
    start, stop = cut
    if form[:_SHORTEST_REST] in text[max(start - len(form), 0) : start]:
        sizes = range(_SHORTEST_REST, len(form))
        yield from ((start - n, start) for n in sizes if text.endswith(form[:n], 0, start))
    if form[-_SHORTEST_REST:] in text[stop : stop + len(form)]:
        sizes = range(_SHORTEST_REST, len(form))
        yield from ((stop, stop + n) for n in sizes if text.startswith(form[-n:], stop))


def _spans_of(pattern: str, text: str, label: str) -> Iterator[Replacement]:
    return ((*found.span(), label) for found in re.finditer(pattern, text) if found[0])


def _labelled_spans(text: str) -> Iterator[Replacement]:
    """Secrets that the text itself gives away, such as one that a script has read from a file."""
    for field in secret_fields(text):
        if looks_random(field["value"]):  # and so is no code, as in `key=len`
            yield *field.span("value"), MASK
    yield from ((*found.span(), MASK) for found in URL_CREDENTIALS.finditer(text))
    for found in _URL_PARAMETER.finditer(text):
        if has_secret_name(found[1], found[2]):
            yield *found.span(2), MASK


def _is_path(value: str) -> bool:
    return ("/" in value or "." in value) and os.access(value, os.F_OK)


def unredacted(text: str) -> str:
    """A stored text as it was, as far as this process has the same variables."""
    return os.path.expandvars(text)


def printable(text: str) -> str:
    """The text without anything that a terminal would obey or UTF-8 cannot hold."""
    plain = _ESCAPE_SEQUENCE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], plain)


def shortened(text: str, length: int = 300) -> str:
    """The dots let a secret that was cut there be recognised."""
    return text if len(text) <= length else f"{text[: length - 3]}..."
