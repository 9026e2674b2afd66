"""Keeps the user's environment and credentials out of what is shown and stored."""

import os
import re
from collections.abc import Collection, Mapping, Sequence

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]+@")
_SECRET_NAME = re.compile(
    r"TOKEN(?!IZ)|SECRET|PASSW|CREDENTIAL|KEY\b|AUTH(?!OR(?!I))", re.IGNORECASE
)
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\))")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
#: Shorter values, such as `1` or `root`, would match innocent text everywhere.
_SHORTEST, _SHORTEST_SECRET = 8, 4


class Redactor:
    """Replaces each variable's value with its name, and makes control characters visible."""

    def __init__(
        self,
        keep: Collection[str] = (),
        environ: Mapping[str, str] = os.environ,
        others: Sequence[Mapping[str, str]] = (),
    ) -> None:
        """`others` are the variables of other hosts."""
        self._names = {
            value: name
            for variables in (*others, environ)
            for name, value in sorted(variables.items(), reverse=True)
            if name not in keep
            and not name.startswith("PYTEST_")
            and len(value) >= (_SHORTEST_SECRET if _SECRET_NAME.search(name) else _SHORTEST)
        }
        longest_first = sorted(self._names, key=len, reverse=True)
        self._values = re.compile("|".join(map(re.escape, longest_first)) or r"(?!)")

    def __call__(self, text: str) -> str:
        text = self._values.sub(lambda match: f"${self._names[match[0]]}", text)
        return printable(_CREDENTIALS.sub("****@", text))


def without_secrets(text: str) -> str:
    """For a command that must still work, and so keeps its folders and its other words."""
    secrets = {name: value for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    return Redactor(environ=secrets)(text)


def printable(text: str) -> str:
    """The text without anything that a terminal would obey or UTF-8 cannot hold."""
    plain = _ESCAPE_SEQUENCE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], plain)
