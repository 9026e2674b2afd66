"""A function and its arguments, packed so that another interpreter can find and call them."""

from __future__ import annotations

import importlib
import os
import site
import sys
from pathlib import Path
from typing import Any, Callable, NamedTuple

from conformance.interface.places import is_installed

from . import values
from .exceptions import Unsendable
from .loading import register
from .numbered import numbered
from .own_modules import ShowingValues, offer, own_folders, own_packages


class ModuleLevel:
    """An argument of `world.spawn` that stands for `fn(rank, *args)`, run at module level.

    It runs while the main module is imported, in the parent and again in each child, before
    the child knows which rank it is. `rank` is not connected then, and says it is rank 0.
    """

    def __init__(self, fn: Callable[..., Any], *args: Any) -> None:
        self.fn = fn
        self.args = args


class Call(NamedTuple):
    """Made of plain values, because the function's module must be found before it is unpickled."""

    modules: list[Any]
    #: The folders and the files of the user's own modules. A bundled case has none.
    user_modules: tuple[list[str], dict[str, str]] | None
    file: str
    payload: bytes

    @classmethod
    def pack(cls, fn: Callable[..., Any], args: tuple[Any, ...], is_bundled: bool) -> Call:
        function = getattr(fn, "func", fn)
        name = getattr(function, "__qualname__", "")
        if "<" in name:
            raise Unsendable(
                f"ranks import the function by name, and {name} has none that they can reach;"
                " define it at the top level of its module and pass what it needs as arguments"
            )
        modules = locate(function.__module__)
        user_modules = (
            None if is_bundled else ([*_import_roots(modules), *own_folders()], own_packages())
        )
        return cls(modules, user_modules, modules[-1][1] or "", values.encode((fn, args)))

    def carried(self, carry: Callable[[str], str]) -> Call:
        """For a host on which `carry` says where each folder and file is."""
        user_modules = self.user_modules and (
            list(map(carry, self.user_modules[0])),
            {name: _carry_module(file, carry) for name, file in self.user_modules[1].items()},
        )
        return self._replace(user_modules=user_modules, modules=carry_modules(self.modules, carry))

    def unpack(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        if self.user_modules:
            offer(*self.user_modules)
        register(self.modules, ShowingValues if self.user_modules else None)
        fn, args = values.decode(self.payload)
        return self.for_any_rank(fn), args

    def for_any_rank(self, fn: Callable[..., Any]) -> Callable[..., Any]:
        """A user's function gets a rank that is also its own index."""
        return (lambda rank, *args: fn(numbered(rank), *args)) if self.user_modules else fn


def set_variables(_rank: object, values: dict[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


def locate(name: str) -> list[Any]:
    """Where a module and each of its parents lie, in the form that `register` takes."""
    parts = name.split(".")
    if parts[0] in sys.stdlib_module_names:
        return [("sys", None, None)]  # the rank has its own, and `sys` is always there
    found = []
    for end in range(1, len(parts) + 1):
        parent = ".".join(parts[:end])
        module = sys.modules.get(parent) or importlib.import_module(parent)
        search_path = list(module.__path__) if hasattr(module, "__path__") else None
        found.append((parent, getattr(module, "__file__", None), search_path))
    return found


def carry_modules(modules: list[Any], carry: Callable[[str], str]) -> list[Any]:
    return [
        (name, file and _carry_module(file, carry), search_path and list(map(carry, search_path)))
        for name, file, search_path in modules
    ]


def _carry_module(file: str, carry: Callable[[str], str]) -> str:
    """A module lies where its neighbours do, which may be a copy although the file is there."""
    path = Path(file)
    is_alone = path.name != "__init__.py" and is_installed(file)
    return carry(file) if is_alone else f"{carry(str(path.parent))}/{path.name}"


def _import_roots(modules: list[Any]) -> list[str]:
    """The folder in which a user's test finds its neighbours, unless that is site-packages."""
    _, file, search_path = modules[0]
    places = search_path or ([file] if file else [])
    installed = {*site.getsitepackages(), site.getusersitepackages()}
    return [root for root in (str(Path(place).parent) for place in places) if root not in installed]
