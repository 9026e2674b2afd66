"""Says which of a script's arguments plainly hold no secret. Whatever is in doubt may hold one."""

import os
import re

_LONGEST_WORD = 20
#: Such as `resnet50`, `AdamW`, `ResNet`, `SGD`, `7b` or `8x7B`.
_SYLLABLE = re.compile(
    r"(?:[A-Za-z][a-z]{0,13}(?:[A-Z][a-z]{0,9})?|[A-Z]{1,5})\d{0,3}|\d{1,4}(?:x\d{1,4})?[A-Za-z]?"
)
#: Alone, or as in `(0.9, 0.999)` and `127.0.0.1:29500`. More digits than a seed has may be a key.
_NUMBERS = re.compile(r"(?!.*(?<![\d.])\d{11})(?:[-+.,:%\[\]() \d]|(?<=[\d.])[eE](?=[-+\d]))*")
#: Usual values that are no plain words: `cuda:0`, a rendezvous, `c10d`, `seq2seq`, a shell's `&&`.
_USUAL = re.compile(
    r"[a-z]{1,8}:\d{1,2}|(?:tcp://)?(?:localhost|[\d.]{7,15}):\d{1,5}|env://"
    r"|c10d|[a-z]{3,4}2[a-z]{3,4}|WARNING|CRITICAL|[\W\d_]{1,4}"
)
_NAME = re.compile(r"[-+~]{0,2}[A-Za-z_][\w.@/-]{0,99}", re.ASCII)
_ALPHANUMERIC = re.compile(r"[A-Za-z0-9]{8,}")
#: Digits between letters, or many of them, as in no word.
_MIXED = re.compile(r"[A-Za-z]\d+[A-Za-z]|\d[A-Za-z]+\d|[A-Za-z]\d{5}|\d{5}[A-Za-z]")


def is_harmless(value: str) -> bool:
    """A number, a short plain word, a list of those, or a path."""
    return (
        bool(_NUMBERS.fullmatch(value) or _USUAL.fullmatch(value))
        or all(is_plain_word(item) or _NUMBERS.fullmatch(item) for item in value.split(","))
        or _is_plain_path(value)
    )


def is_plain_word(text: str) -> bool:
    """Such as `gloo`, `bert-base-uncased` or `runs/first`."""
    syllables = filter(None, re.split(r"[-_./]", text))
    return len(text) <= _LONGEST_WORD and all(map(_SYLLABLE.fullmatch, syllables))


def is_name(text: str) -> bool:
    """That of an option, a setting or a variable, which may be long."""
    return bool(_NAME.fullmatch(text)) and not looks_random(text)


def looks_random(text: str) -> bool:
    return any(map(_MIXED.search, _ALPHANUMERIC.findall(text)))


def exists(path: str) -> bool:
    return os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111 (these never raise)


def _is_plain_path(value: str) -> bool:
    """One that exists, or a plain word in a folder that does, as an output's name is."""
    slashes = [at for at in range(len(value))[-_LONGEST_WORD - 1 :] if value[at] == "/"]
    return exists(value) or any(
        is_plain_word(value[at + 1 :]) and exists(value[: at + 1]) for at in slashes
    )
