"""The statements of one rank."""

import contextlib
import itertools
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from conformance.interface.spelling import Spelling

from .code import Code, Unprintable, parts_of, source

#: Below the 30 s after which a framework's own timeout would turn a hang into an error.
PATIENCE = 20
WATCHDOG = f"faulthandler.dump_traceback_later({PATIENCE}, exit=True)  # shows where a hang is"


@dataclass(eq=False)
class Statement:
    """It is left out of the script while it has no lines."""

    lines: list[str]
    depth: int = 0
    #: The model that it is about. One that served only as a reference is left out.
    owner: object = None
    #: Whether it matters only to values, and not to an error, a crash or a hang.
    sets_values: bool = False


class Reading(Code):
    """A tensor's value as an array. An assertion about it goes where it was read."""

    def __init__(self, text: str, tensor: Code, place: Statement) -> None:
        super().__init__(text)
        self._tensor, self._place = Code(str(tensor)), place


def reading_in(code: Code) -> Reading | None:
    """The one that the expression was computed from."""
    if isinstance(code, Reading):
        return code
    found = (reading_in(part) for part in parts_of(code) if isinstance(part, Code))
    return next((reading for reading in found if reading is not None), None)


class Transcript:
    def __init__(self, spelling: Spelling, size: int) -> None:
        self.spelling, self.size = spelling, size
        self.statements: list[Statement] = []
        self.readings: list[Reading] = []
        #: The model that statements are about now, and those that have been wrapped.
        self.owner: object = None
        self.wrapped: list[object] = []
        #: The call that a bug report would name.
        self.subject = ""
        self._depth = 0
        #: A name is free again once the case has dropped its value.
        self._live: weakref.WeakValueDictionary[str, Code] = weakref.WeakValueDictionary()
        self._bound: dict[str, None] = {}

    def spell(self, key: str, **values: Any) -> Code:
        """Texts among the values are taken as code."""
        if key not in self.spelling.texts:
            raise Unprintable(f"the adapter's printer has no {key}")
        texts = {
            name: value if isinstance(value, str) else source(value)
            for name, value in values.items()
        }
        return Code(self.spelling.texts[key].format(size=self.size, **texts), values)

    def add(self, code: object, **traits: Any) -> Statement:
        self.statements.append(Statement(str(code).splitlines(), self._depth, self.owner, **traits))
        return self.statements[-1]

    def do(self, key: str, **values: Any) -> None:
        self.add(self.spell(key, **values))

    def let(self, hint: str, value: Any) -> Code:
        """A name for the value. Only its last line is the expression."""
        name, (*before, last) = self.new_name(hint), source(value).splitlines()
        self.add("\n".join([*before, f"{name} = {last}"]))
        return name

    def new_name(self, hint: str) -> Code:
        names = (f"{hint}{n if n > 1 else ''}" for n in itertools.count(1))
        name = Code(next(candidate for candidate in names if candidate not in self._live))
        self._live[str(name)], self._bound[str(name)] = name, None
        return name

    def named(self, hint: str, value: Any) -> Code:
        """As `let`, unless the value is a name already."""
        return value if source(value).isidentifier() else self.let(hint, value)

    def read(self, tensor: Code, key: str = "numpy") -> Reading:
        self.readings.append(Reading(str(self.spell(key, tensor=tensor)), tensor, self.add("")))
        return self.readings[-1]

    def drop_unused_names(self) -> None:
        if unused := [name for name in self._bound if name not in self._live]:
            self.add(f"del {', '.join(unused)}")
        self._bound = dict.fromkeys(self._live)

    @contextlib.contextmanager
    def block(self, opening: str) -> Iterator[None]:
        self.add(opening)
        self._depth += 1
        yield
        self._depth -= 1
