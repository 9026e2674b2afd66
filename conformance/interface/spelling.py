"""What an adapter says about how its framework's calls are written."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .arithmetic import Function
from .wrapping import NeutralOptions


@dataclass(frozen=True)
class Spelling:
    """Texts for `str.format`. A case that needs one that is left out gets a zipapp."""

    #: Each import or definition, under the name whose use calls for it.
    imports: Mapping[str, str]
    #: The variables of a rank, which may mention `{rank}`, `{size}` and `{port}`. The first one is
    #: the rank's number.
    variables: Mapping[str, str]
    #: By the interface's name for a method, a layer, an operator or an option that is not neutral.
    texts: Mapping[str, str]
    #: Gives the adapter's functions, when it is passed a stand-in for each expression in `modules`.
    functions: Callable[..., Mapping[str, Function]] = dict
    modules: tuple[str, ...] = ()
    #: Whether a linear layer keeps its weight as (inputs, outputs).
    transposes: bool = False
    #: The framework's names for `running_mean` and `running_var`, where they differ.
    renamed: Mapping[str, str] = field(default_factory=dict)
    #: The adapter's table of them, which needs no texts.
    neutral_options: NeutralOptions = field(default_factory=dict)
