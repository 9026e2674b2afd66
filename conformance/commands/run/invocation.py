"""What a user asks to have run: a script, a module or any command."""

import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.errors import SetupError
from conformance.targets.hosts.host import AnyHostSession, Host

#: Not every launcher has `-m`, or runs a file with another suffix under Python.
_STARTER = """\
import runpy, sys
sys.path[0] = {folder!r}
runpy.{call}
"""
#: The command takes the place of a watched process, and gets the signals that Python ignores.
_EXEC = """\
import os, signal, sys
for one in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(one, signal.SIG_DFL)
os.execvp(sys.argv[1], sys.argv[1:])
"""
_LAUNCHERS = ("torchrun", "accelerate", "deepspeed", "fabric", "fleetrun", "python", "python3")


@dataclass(frozen=True)
class Script:
    #: A file, or a module's name.
    name: str
    is_module: bool
    arguments: tuple[str, ...]

    def __post_init__(self) -> None:
        advice = f"give it after --command: --command {shlex.join([self.name, *self.arguments])}"
        if self.is_module:
            if self.name.endswith((".distributed.run", ".distributed.launch")):
                raise SetupError(
                    f"{self.name} starts ranks itself; use --command python -m {self.name}"
                )
        elif not Path(self.name).is_file():
            program = self.name.partition(" ")[0]
            if program in _LAUNCHERS or shutil.which(program):
                raise SetupError(f"{program} is no Python script; {advice}")
            raise SetupError(f"there is no script at {self.name}")
        elif not _is_python(Path(self.name)):
            raise SetupError(f"{self.name} is no Python script; {advice}")

    @property
    def words(self) -> list[str]:
        words = [self.name, *self.arguments]
        return ["-m", *words] if self.is_module else words

    @property
    def files(self) -> list[str]:
        """That of a module is not looked for."""
        return [] if self.is_module else [self.name]

    def file(self, host: Host, session: AnyHostSession) -> str:
        """What a launcher on that host can be given in its place."""
        path = Path(self.name).absolute()
        folder = host.carry(str(Path.cwd() if self.is_module else path.parent))
        is_in_place = folder == str(path.parent) and host.carry(str(Path.cwd())) == str(Path.cwd())
        name = self.name if self.is_module or is_in_place else host.carry(str(path))
        if self.name.endswith(".py") and not self.is_module:
            return name
        call = f"run_path({name!r}, run_name='__main__')"
        if self.is_module:
            call = f"run_module({name!r}, run_name='__main__', alter_sys=True)"
        session.write("start.py", _STARTER.format(folder=folder, call=call).encode())
        return f"{session.folder}/start.py"


@dataclass(frozen=True)
class CommandLine:
    """It starts the ranks itself, on this machine."""

    given: Sequence[str]

    @property
    def name(self) -> str:
        return next(iter(self.files), self.given[0])

    @property
    def arguments(self) -> Sequence[str]:
        """Its words, with those of a shell's line in place of the line."""
        arguments = []
        for previous, word in zip(["", *self.given], self.given, strict=False):
            is_line = len(self.given) == 1 or re.fullmatch(r"-[a-z]?c", previous)
            arguments += _words_of(word) if is_line else [word]
        return arguments

    @property
    def words(self) -> list[str]:
        return ["--command", *self.given]

    @property
    def files(self) -> list[str]:
        return [word for given in self.given for word in given.split() if word.endswith(".py")]

    def python_words(self, search_path: str) -> list[str]:
        """What makes Python become it. A shell's line may come as one word."""
        first, *rest = self.given
        if Path(first).is_file() and not shutil.which(first, path=search_path):
            if first.endswith(".py"):
                raise SetupError(f"{first} is a Python script; leave --command out")
            words = [*_interpreter_of(Path(first)), first, *rest]
        elif not rest and " " in first and not Path(first).is_file():
            words = ["sh", "-c", first]
        elif "=" in first and not Path(first).is_file():
            words = ["env", first, *rest]
        elif program := shutil.which(first, path=search_path):
            words = [*([] if _can_be_executed(Path(program)) else ["sh"]), first, *rest]
        else:
            raise SetupError(
                f"--command: there is no program {first} in the target's environment or on the PATH"
            )
        return ["-c", _EXEC, *words]


Invocation = Script | CommandLine


def _words_of(line: str) -> list[str]:
    """As a program gets them, and also as they are written where quotes make that differ."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        parsed = list(lexer)
    except ValueError:
        parsed = []
    return parsed if parsed == line.split() else [*parsed, *line.split()]


def _first_line(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.readline(256)
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None


def _is_python(path: Path) -> bool:
    line = _first_line(path)
    is_other = line.startswith(b"\x7fELF") or (line.startswith(b"#!") and b"python" not in line)
    return path.suffix == ".py" or not (is_other or path.suffix in (".sh", ".bash", ".ipynb"))


def _can_be_executed(path: Path) -> bool:
    return _first_line(path).startswith((b"#!", b"\x7fELF"))


def _interpreter_of(path: Path) -> list[str]:
    line = _first_line(path)
    return line[2:].decode(errors="replace").split() if line.startswith(b"#!") else ["sh"]
