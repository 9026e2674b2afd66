"""An argument parser in which no option silently replaces an earlier value."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any


class Parser(argparse.ArgumentParser):
    """A second value for an option that takes one is refused, unless it is a number.

    Wrapper scripts override a time limit by repeating it. There the last counts, with a warning.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name in (None, "store", "store_const"):
            self.register("action", name, _StoreOnce)

    def destinations_in(self, arguments: Sequence[str]) -> set[str]:
        """Those of the options that are given, even where a required one is missing."""
        required = [action for action in self._actions if action.required and action.option_strings]
        for action in required:
            action.required = False
        options, _ = self.parse_known_args(arguments)
        for action in required:
            action.required = True
        counted = (action for action in self._actions if not isinstance(action, _StoreOnce))
        given = {action.dest for action in counted if getattr(options, action.dest, None)}
        return given | set(vars(options).get("_given", ()))


class _StoreOnce(argparse.Action):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**{"nargs": 0 if "const" in settings else None, **settings})

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        value = self.const if self.nargs == 0 else values
        earlier = vars(namespace).setdefault("_given", {}).setdefault(self.dest, value)
        if earlier != value:
            problem = f"takes one value, and got {earlier} and {value}"
            if not str(value).replace(".", "", 1).isdigit():
                raise argparse.ArgumentError(self, problem)
            print(f"warning: {option_string} {problem}; the last counts", file=sys.stderr)
        setattr(namespace, self.dest, value)
