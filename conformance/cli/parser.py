"""An argument parser in which no option silently replaces an earlier value."""

import argparse
from typing import Any


class Parser(argparse.ArgumentParser):
    """An option that takes one value may be repeated only with the same one."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name in (None, "store", "store_const"):
            self.register("action", name, _StoreOnce)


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
            raise argparse.ArgumentError(self, f"takes one value, and got {earlier} and {value}")
        setattr(namespace, self.dest, value)
