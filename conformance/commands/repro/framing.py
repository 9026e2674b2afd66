"""What stands above a short script's calls: its docstring, its imports, and the start of ranks."""

import ast
import re
import textwrap

from conformance.interface.spelling import Spelling

from .printing.code import DEFINITION, source
from .printing.layout import WIDTH, wrapped
from .printing.transcript import WATCHDOG

MOST_LINES = 60
_STANDARD = ("collections", "copy", "dataclasses", "functools", "gc", "io", "tempfile", "time")
_STARTER = """\
import {modules}

if "{rank}" not in os.environ:  # start {size} ranks of this file
    port = socket.create_server(("127.0.0.1", 0)).getsockname()[1]
    each = [{variables} for rank in range({size})]
    ranks = [subprocess.Popen([sys.executable, __file__], env={{**os.environ, **e}}) for e in each]
    print("The ranks exited with", codes := [rank.wait() for rank in ranks])
    sys.exit(any(codes))
"""


def printed_script(title: str, calls: list[str], spelling: Spelling, size: int) -> str:
    text = "\n".join(calls)
    definitions = list(dict.fromkeys(DEFINITION.findall(text)))
    connect, leave = (spelling.texts.get(key, "").format(size=size) for key in ("connect", "leave"))
    body = "\n".join([*definitions, DEFINITION.sub("", text), leave]).strip()
    imports = {"np": "import numpy as np", **spelling.imports}
    needed = _needed(imports, f"{connect}\n{body}")
    early, late = ([x for x in needed if _is_import(x) == side] for side in (True, False))
    rank = f'rank = int(os.environ["{next(iter(spelling.variables))}"])'
    code = "\n".join(filter(None, [*early, rank, connect, WATCHDOG, *late])) + f"\n\n{body}"
    return _whole(title, _starter(spelling, size, code) + code)


def written_script(text: str, spelling: Spelling, size: int) -> str:
    """From a program for the framework's launcher. One with a main block starts its own ranks."""
    if "__main__" in text:
        return text
    tree, lines = ast.parse(text), text.splitlines()
    last_import = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)][-1]
    lines.insert(last_import.end_lineno or 0, WATCHDOG)
    code = "\n".join(lines[tree.body[0].end_lineno :]).strip()
    return _whole(ast.get_docstring(tree) or "", _starter(spelling, size, "")) + code + "\n"


def _whole(title: str, code: str) -> str:
    escaped = " ".join(title.split()).replace("\\", "\\\\").replace('"', "'")
    docstring = textwrap.fill(f'"""{escaped}"""', WIDTH, break_long_words=False)
    return "\n".join([docstring, *(part for x in code.split("\n") for part in wrapped(x)), ""])


def _starter(spelling: Spelling, size: int, code: str) -> str:
    values = {name: text.replace("{size}", str(size)) for name, text in spelling.variables.items()}
    # The rank and the port are filled in as the script runs.
    pairs = ", ".join(
        f"{name}={'f' if '{' in text else ''}{source(text)}" for name, text in values.items()
    )
    modules = ["faulthandler", "os", "socket", "subprocess", "sys"]
    modules += [name for name in _STANDARD if _mentions(code, name)]
    facts = {"rank": next(iter(values)), "size": size, "variables": f"dict({pairs})"}
    return _STARTER.format(modules=", ".join(sorted(modules)), **facts) + "\n"


def _needed(imports: dict[str, str], code: str) -> list[str]:
    """A definition may need what stands before it."""
    found: list[str] = []
    for name, text in reversed(imports.items()):
        if _mentions("\n".join([code, *(taken for taken in found if not _is_import(taken))]), name):
            found.insert(0, text)
    return list(dict.fromkeys(found))


def _is_import(text: str) -> bool:
    return text.startswith(("import ", "from "))


def _mentions(code: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.\"]){name}\b", code))
