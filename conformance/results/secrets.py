"""Finds what may be secret in variables and arguments, and knows the forms that it prints in."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, quote_plus, unquote

from .harmless_values import exists, is_harmless, is_name, looks_random

_NAME = re.compile(
    r"TOKEN(?!IZ)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|AUTH(?!OR(?!I))|BEARER|WEBHOOK"
    r"|KEYS?$|KEY[_-]?ID|(?:API|ACCESS|PRIVATE)[_-]?KEY|CONN(?:ECTION)?[_-]?STR|[^A-Z]PWD$"
    r"|(?<![A-Z])(?:(?:PASS|PAT|PW|COOKIES?|CREDS?|DSN|JWT|OTP)(?![A-Z])|(?:PIN|SIG)$)",
    re.IGNORECASE,
)
#: What `PROXY_AUTH` or `USE_TOKEN` holds when it is a switch, and what a header's secret follows.
_SWITCH = re.compile(r"\d{0,2}|true|false|yes|no|on|off|none|null|auto|basic|bearer", re.IGNORECASE)
#: Letters and digits in one long word, as services make their tokens.
_TOKEN = re.compile(r"(?=\D*\d)(?=[^a-z]*[a-z])\w[\w+/=-]{15,}", re.IGNORECASE | re.ASCII)
#: A password may hold a slash or an @ that nobody has escaped.
URL_CREDENTIALS = re.compile(r"(?<=://)(?:[^/\s:@]{0,200}:(\S{0,200})|[^/\s]{1,2000})(?=@)")
_USER_AND_PASSWORD = re.compile(r"[\w.@-]+:(?!//)(\S+)")
#: As in `name=value`, `"name": "value"`, `--name value` and `Bearer value`.
_FIELD = re.compile(
    r"""(?<![\w.-])(?P<name>[\w.-]{1,60}(?=\ ?=|["']\ ?:)|--[\w.-]{1,60}(?=\ )|Bearer(?=\ ))
    (?:["']?\ ?[=:]\ ?|\ +)
    (?=["']?(?P<value>(?<=")[^"\n]+|(?<=')[^'\n]+|[^\s,;&"'{}\[\]]+))""",
    re.VERBOSE,
)
#: A piece of a compound value, and the sign after it if it is the name of the next.
_PIECE = re.compile(r"""([^\s,;:=&?@|/\\"'{}\[\]()]+)(["']? ?[=:](?!=|$))?""")
_COMPOUND = re.compile(r"://|\w=[^=]|^\s*[{\[]")
#: A shorter piece would match innocent text.
_SHORTEST_PIECE = 4


class Secret(NamedTuple):
    text: str
    #: Its name or its place says so. Otherwise it is merely not known to be harmless.
    is_certain: bool


def is_secret(name: str, value: str) -> bool:
    return has_secret_name(name, value) or bool(_TOKEN.fullmatch(value))


def has_secret_name(name: str, value: str) -> bool:
    is_count = "tokens" in name.lower() and value.isdigit()  # as in `--max-tokens 2048`
    return bool(_NAME.search(name)) and not (is_count or _SWITCH.fullmatch(value.strip()))


def secrets_in_arguments(words: Sequence[str]) -> Iterator[Secret]:
    """Every value that is not plainly harmless, and every one after a name such as `--token`."""
    owner = ""  # the name to which the next word may belong
    for word in words:
        name, _, value = word.partition("=")
        is_assignment = bool(value.strip("=")) and is_name(name)
        is_option = is_name(name) and (name.startswith("--") or re.fullmatch(r"-[a-zA-Z]", name))
        is_named = has_secret_name(owner, word) and not is_option
        if is_named:
            yield from secrets_in_value(word, is_named=True)
        if is_assignment:
            yield from secrets_in_value(value, has_secret_name(f"-{name}", value))
        elif not (is_option or (owner == "-m" and is_name(word))):
            yield from secrets_in_value(word, is_named=False)
            if re.match(r"-\w", word):  # as in `-pVALUE`
                yield from secrets_in_value(word[2:], is_named=False)
        if not (is_named and re.search("[^s]s$", owner)):  # `--api-keys` takes several
            # As in `--token VALUE`, `--set wandb.key VALUE` and `Authorization: VALUE`.
            last = (value if is_assignment else word).removesuffix(":")
            owner = last if is_name(last) and not (is_named or exists(last)) else ""


def secrets_in_value(value: str, is_named: bool) -> Iterator[Secret]:
    """The whole, and the parts that a program may print apart. `is_named` marks a sure secret."""
    if not is_named and is_harmless(value):
        return
    is_compound = bool(_COMPOUND.search(value))
    yield Secret(value, is_certain=is_named and not is_compound)
    yield from _labelled_secrets(value)
    if is_named and not is_compound:  # it may be a list of secrets
        items = (item.strip() for item in re.split("[,;]", value))
        yield from (Secret(item, is_certain=True) for item in items if len(item) >= _SHORTEST_PIECE)
    for piece, is_label in _PIECE.findall(value):
        is_innocent = is_name(piece) if is_label else is_harmless(piece)
        if len(piece) >= _SHORTEST_PIECE and not is_innocent:
            yield Secret(piece, is_certain=looks_random(piece))
    if login := _USER_AND_PASSWORD.fullmatch(value):
        yield Secret(login[1], is_certain=False)
    if fields := list(_json_fields(value)):
        for keys, field in fields:
            yield from secrets_in_value(field, any(has_secret_name(key, field) for key in keys))
    elif len(words := value.split()) > 1:
        yield from (secret for secret in secrets_in_arguments(words) if secret.is_certain)


def secrets_in_setting(value: str) -> Iterator[Secret]:
    """Those inside an ordinary variable, whose other parts are words that any output may have."""
    yield from _labelled_secrets(value)
    if not value.startswith("/") and _COMPOUND.search(value):
        pieces = (piece for piece, _ in _PIECE.findall(value))
        yield from (Secret(piece, is_certain=False) for piece in pieces if looks_random(piece))


def secret_fields(text: str) -> Iterator[re.Match[str]]:
    """Each has its secret in the group `value`."""
    fields = _FIELD.finditer(text)
    return (field for field in fields if has_secret_name(f"-{field['name']}", field["value"]))


def _labelled_secrets(text: str) -> Iterator[Secret]:
    passwords = filter(None, URL_CREDENTIALS.findall(text))
    for found in (*passwords, *(field["value"] for field in secret_fields(text))):
        yield Secret(found, is_certain=True)
        yield Secret(unquote(found), is_certain=True)


def _json_fields(text: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each value in it as text, after the keys that lead there."""
    try:
        pending: list[tuple[tuple[str, ...], Any]] = [((), json.loads(text))]
    except (ValueError, RecursionError):
        return
    while pending:
        keys, item = pending.pop()
        if isinstance(item, dict):
            pending += [((*keys, key), inner) for key, inner in item.items()]
        elif isinstance(item, list):
            pending += [((*keys, ""), inner) for inner in item]
        elif keys:
            yield keys, str(item)


def printed_forms(value: str) -> set[str]:
    """As it is, line by line, and as `repr`, JSON and URLs escape it, also twice over."""
    escaped = {
        repr(value)[1:-1],
        repr(f'"{value}')[2:-1],
        ascii(value)[1:-1],
        repr(_bytes_of(value))[2:-1],
        json.dumps(value)[1:-1],
    }
    lines = (line.strip() for line in value.splitlines())
    return {
        value,
        *escaped,
        *(repr(form)[1:-1] for form in escaped),
        quote(_bytes_of(value), safe=""),
        quote_plus(_bytes_of(value)),
        *(line for line in lines if len(line) >= _SHORTEST_PIECE),
        *(form for form in _in_base64(_bytes_of(value)) if len(form) > _SHORTEST_PIECE),
    }


def _in_base64(data: bytes) -> Iterator[str]:
    """The characters that depend on it alone, wherever it lies in what is encoded."""
    for offset, mixed in enumerate((0, 2, 3)):
        padded = bytes(offset) + data
        yield base64.b64encode(padded).decode()[mixed : len(padded) * 4 // 3]


def _bytes_of(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # JSON can spell half a character
        return text.encode(errors="backslashreplace")
