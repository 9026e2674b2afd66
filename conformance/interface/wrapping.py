"""The options of a data-parallel wrapper, and how they become a framework's arguments."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Mapping, Sequence

from .groups import Group
from .refusals import Unsupported

#: Options that change speed or memory, never a result. Each has the arguments that switch it on.
NeutralOptions = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Wrapping:
    """The wrapper's options. Each that is left at `None` keeps the framework's default."""

    #: Whether wrapping copies rank 0's parameters to the others.
    broadcast_parameters: bool | None = None
    #: Whether each forward copies rank 0's buffers to the others.
    broadcast_buffers: bool | None = None
    #: Whether backward copes with parameters that the forward did not use.
    find_unused: bool | None = None
    #: Reduce gradients in the smallest buckets that the framework allows.
    small_buckets: bool | None = None
    #: Keep gradients as views into the buckets.
    gradient_views: bool | None = None
    #: Promise that every step uses the same parameters in the same way.
    static_graph: bool | None = None
    #: Reduce among these ranks only.
    group: Group | None = None
    #: Further options to switch on, by their names in the adapter's `neutral_options`.
    neutral: Sequence[str] = ()

    def chosen(self) -> dict[str, Any]:
        """Each option that is set, with its value."""
        options = {**vars(self), "neutral": None, **dict.fromkeys(self.neutral, True)}
        return {name: value for name, value in options.items() if value is not None}

    def arguments(
        self, table: NeutralOptions | None = None, /, **names: str | tuple[str, Any]
    ) -> dict[str, Any]:
        """The framework's keyword arguments for the chosen options, or else `Unsupported`.

        `table` is the adapter's `neutral_options`. `names` gives the framework's name for each
        other option, or a pair of its name and the value that switches it on.
        """
        found = {}
        for option, value in self.chosen().items():
            name = names.get(option)
            if isinstance(name, str):
                found[name] = value
                continue
            arguments = dict([name]) if name else (table or {}).get(option)
            if arguments is None:
                raise Unsupported(f"the wrapper has no option like {option}")
            if value is not False:
                found.update(arguments)
        return found
