"""What the arguments of a collective or a message say, in words that are the same on every rank."""

from __future__ import annotations

from typing import Any, Callable, Mapping, NamedTuple, Sequence

from .events import Group

#: The kind of a call between two ranks, which the others need not match.
MESSAGE = "message"


class Signature(NamedTuple):
    #: What it does, under whichever name.
    kind: str
    #: `None` if the call cannot be lined up with those of other ranks.
    group: Group | None
    #: Those of `dtype`, `shape`, `operator`, `root` and `peer` that it has. A shape that the ranks
    #: need not share is an `own shape`.
    terms: dict[str, Any]


class CallReader:
    """An adapter names its framework's parameters, and reads their values."""

    #: The first of these that a function has holds what this rank brings.
    tensor_names: tuple[str, ...] = ("tensor",)
    operator_names: tuple[str, ...] = ("op",)
    rank_names: tuple[str, ...] = ("src", "dst")
    #: These number a rank within the group.
    member_names: tuple[str, ...] = ()
    #: The kinds in which each rank may bring another shape.
    uneven_kinds: tuple[str, ...] = ("all_to_all", MESSAGE)

    def form(self, value: Any) -> tuple[str, tuple[int, ...]] | None:
        """Its dtype and shape, if it is a tensor."""
        raise NotImplementedError

    def group(self, value: Any) -> Group | None:
        """From the argument `group`, which is `None` where there is none."""
        raise NotImplementedError

    def operator(self, value: Any) -> str:
        """The name of a reduction's operator, such as `sum`."""
        return str(value).lower()

    def signature(self, name: str, kind: str, arguments: Mapping[str, Any]) -> Signature | None:
        """`None` for a call that communicates nothing, as in a compiler's dry run."""
        group, terms = self.group(arguments.get("group")), self._forms(kind, arguments)
        for key, value in arguments.items():
            if key in self.operator_names:
                terms["operator"] = self.operator(value)
            elif type(value) is int and key in (*self.rank_names, *self.member_names):
                members = group[1] if group and key in self.member_names else None
                rank = members[value] if members and value in range(len(members)) else value
                terms["peer" if kind == MESSAGE else "root"] = rank
        return Signature(kind, group, terms)

    def _forms(self, kind: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        brought = arguments.get(next(filter(arguments.__contains__, self.tensor_names), ""))
        is_list = isinstance(brought, (list, tuple))
        form = self.form(brought[0] if is_list and brought else brought)
        if not form or is_list:
            return {"dtype": form[0]} if form else {}
        is_even = kind not in self.uneven_kinds
        for argument in arguments.values():
            is_even &= type(argument) is not list or len(set(map(self.form, argument))) < 2
        return {"dtype": form[0], "shape" if is_even else "own shape": form[1]}


def binder(
    function: Callable[..., Any], given: Sequence[str] = ()
) -> Callable[[Any, Any], dict[str, Any]]:
    """Gives a call's arguments by name, many times as fast as `inspect` does."""
    import inspect  # a script must not find it loaded before its framework

    parameters = {} if given else dict(inspect.signature(function).parameters)
    names = list(given or parameters)
    defaults = {
        name: parameter.default
        for name, parameter in parameters.items()
        if parameter.default is not parameter.empty
    }
    return lambda args, named: {**defaults, **dict(zip(names, args)), **named}
