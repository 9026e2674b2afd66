"""Recognises secrets among variables and arguments, and knows the forms that they print in."""

import json
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

_NAME = re.compile(
    r"TOKEN(?!IZ|S)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|AUTH(?!OR(?!I))|KEY$"
    r"|(?<![A-Z])(?:PASS|PAT|PW|COOKIE)(?![A-Z])|[^A-Z]PWD$",
    re.IGNORECASE,
)
#: What a variable such as `PROXY_AUTH` or `USE_TOKEN` holds when it is a switch.
_SWITCH = re.compile(r"\d{0,2}|true|false|yes|no|on|off|none|null|auto", re.IGNORECASE)
#: Letters and digits in one long word, as services make their tokens.
_TOKEN = re.compile(r"(?=\D*\d)(?=[^a-z]*[a-z])\w[\w+/=-]{15,}", re.IGNORECASE | re.ASCII)
#: A password may hold a slash or an @ that nobody has escaped.
URL_CREDENTIALS = re.compile(r"(?<=://)(?:[^/\s:@]{0,200}:(\S{0,200})|[^/\s]{1,2000})(?=@)")


def is_secret(name: str, value: str) -> bool:
    return has_secret_name(name, value) or bool(_TOKEN.fullmatch(value))


def has_secret_name(name: str, value: str) -> bool:
    return bool(_NAME.search(name)) and not _SWITCH.fullmatch(value.strip())


def passwords_in(text: str) -> list[str]:
    """Those of its URLs, which a program may print apart from them."""
    return list(filter(None, URL_CREDENTIALS.findall(text)))


def secret_arguments(words: Sequence[str]) -> Iterator[str]:
    """The values in `--password VALUE`, `--password=VALUE` and `db.password=VALUE`."""
    for previous, word in zip(["", *words], words, strict=False):
        name, _, value = word.partition("=")
        if has_secret_name(name, value):
            yield value
        is_value = previous.startswith("-") and "=" not in previous and not word.startswith("--")
        if is_value and has_secret_name(previous, word):
            yield word
        yield from passwords_in(word)


def printed_forms(value: str) -> set[str]:
    """As it is, line by line, and as `repr`, JSON and URLs escape it, also twice over."""
    escaped = {
        repr(value)[1:-1],
        repr(f'"{value}')[2:-1],
        ascii(value)[1:-1],
        repr(value.encode(errors="surrogateescape"))[2:-1],
        json.dumps(value)[1:-1],
    }
    lines = (line.strip() for line in value.splitlines())
    return {
        value,
        *escaped,
        *(repr(form)[1:-1] for form in escaped),
        quote(value, safe="", errors="surrogateescape"),
        *(line for line in lines if len(line) >= 4),
    }
