"""The script of last resort: a zipapp that holds the case, the adapter and what they import."""

import io
import shutil
import tempfile
import textwrap
import zipapp
from pathlib import Path

from conformance.cases.catalogue import entry_of
from conformance.interface.framework import Framework
from conformance.interface.nodes import Node
from conformance.reports.files import write_file
from conformance.results.result import Result
from conformance.runtime.calls import locate

from .printing.transcript import PATIENCE

HEAVY_PATIENCE = 300
#: All that runs in ranks. These import only each other, NumPy and the framework.
_RANK_CODE = ("errors", "interface", "runtime", "cases", "suites", "adapters")


def main_module(framework: Framework, result: Result, node: Node) -> str:
    """The text of the archive's `__main__.py`."""
    adapter = type(framework)
    patience = HEAVY_PATIENCE if entry_of(result.case).declaration.heavy else PATIENCE
    unusual = {name: value for name, value in vars(node).items() if value != getattr(Node, name)}
    return f"""{_docstring(result)}

from {adapter.__module__} import {adapter.__name__}
from conformance.cases.standalone import reproduce
from conformance.interface.nodes import Node

node = Node({", ".join(f"{name}={value!r}" for name, value in unusual.items())})
reproduce({result.case!r}, {adapter.__name__}(), node, patience={patience})
"""


def write_archive(path: Path, main: str, framework: Framework) -> None:
    modules = {f"conformance.{name}" for name in _RANK_CODE}
    # A vendor's adapter lies in a package of its own, and may extend another vendor's.
    adapters = (base for base in type(framework).__mro__ if issubclass(base, Framework))
    modules |= {adapter.__module__.partition(".")[0] for adapter in adapters} - {"conformance"}
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "__main__.py").write_text(main, "utf-8")
        Path(folder, "conformance").mkdir()
        shutil.copy(_source_of("conformance") / "__init__.py", Path(folder, "conformance"))
        for module in modules:
            _copy(_source_of(module), Path(folder, *module.split(".")))
        zipapp.create_archive(folder, archive, compressed=True)
    write_file(path, archive.getvalue())


def _source_of(module: str) -> Path:
    """A package's folder, or a module's file."""
    _, file, search_path = locate(module)[-1]
    return Path(search_path[0] if search_path else file)


def _copy(source: Path, destination: Path) -> None:
    if source.is_dir():
        unneeded = shutil.ignore_patterns("__pycache__", "*.toml", "reproductions", ".*")
        shutil.copytree(source, destination, ignore=unneeded)
    else:
        shutil.copy(source, destination.with_suffix(".py"))


def _docstring(result: Result) -> str:
    seen = textwrap.indent(f"{result.status}: {result.summary}\n{result.details}".strip(), "    ")
    text = f"""{textwrap.fill(result.promise or result.case, 96)}

Seen on {result.framework} {result.version}, with {result.nproc} ranks on {result.device}:

{seen}

Run the archive with plain `python`. It starts its own ranks, and exits with 1 if the promise is
broken. The case is in conformance/suites/{entry_of(result.case).file}.
"""
    escaped = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return f'"""{escaped}"""'
