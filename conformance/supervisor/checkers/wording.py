"""How findings name ranks, places and calls."""

from collections.abc import Iterator, Sequence

from conformance.interface.events import WORLD, Entered, Place


def name_ranks(indexes: Sequence[int | None]) -> str:
    if None in indexes:
        return "a process"
    return ("rank " if len(indexes) == 1 else "ranks ") + ", ".join(map(str, indexes))


def name_place(place: Place) -> str:
    return "{}:{}".format(*place)


def name_some(names: Sequence[str], shown: int = 1) -> str:
    listed, more = ", ".join(names[:shown]), len(names) - shown
    return f"{listed} and {more} more" if more > 0 else listed


def name_call(call: Entered) -> str:
    name, facts = f"{call.name}() at {name_place(call.place)}", "; ".join(_facts(call))
    return f"{name} ({facts})" if facts else name


def _facts(call: Entered) -> Iterator[str]:
    terms = call.terms
    shape = terms.get("shape", terms.get("own shape"))
    words = [
        terms.get("dtype", "") + (str(list(shape)) if shape else ""),
        terms.get("operator"),
        *(f"{name} {terms[name]}" for name in ("root", "peer") if name in terms),
    ]
    if any(words):
        yield ", ".join(filter(None, words))
    if call.group and tuple(call.group) != WORLD:
        yield f"group {call.group[0][:8]} of {name_ranks(call.group[1] or ())}"
    if call.step:
        yield f"after step {call.step}"
    if call.library and call.library != call.place:
        yield f"through {name_place(call.library)}"
