"""How a fault gets into the adapter, in a rank."""

import re
from importlib import import_module

from conformance.adapters.torch import Torch


class Faulty(Torch):
    #: Patterns of the cases that it is meant to fail.
    aims = ()
    _is_planted = False

    def __init_subclass__(cls):
        cls.name = re.sub("(?<=.)([A-Z])", r"-\1", cls.__name__).lower()

    def plant(self, rank):
        pass

    def load(self, index, node):
        rank = super().load(index, node)
        if not self._is_planted:
            self._is_planted = True
            self.plant(rank)
        return rank


def adapter(path):
    """Something of the torch adapter's, such as `model.TorchModel`."""
    module, _, name = path.partition(".")
    return getattr(import_module(f"conformance.adapters.torch.{module}"), name)


def around(path, method, replacement):
    """Replace a method with `replacement(original, self, *args)`."""
    original = getattr(adapter(path), method)
    setattr(adapter(path), method, lambda *args, **named: replacement(original, *args, **named))


def after(path, method, change):
    """Pass a method's result through `change`."""
    around(path, method, lambda original, *args, **named: change(original(*args, **named)))


def ignore(path, method):
    around(path, method, lambda *_args, **_named: None)
