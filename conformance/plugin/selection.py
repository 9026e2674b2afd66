"""Turns each test that uses `world` into one item for every target and rank count."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pytest

from ..cases.promises import declaration_of
from ..errors import SetupError
from ..results.patterns import Selection
from .marker import MarkerOptions
from .options import Options


@dataclass(frozen=True)
class TargetAndSize:
    """A target, by its key, at one rank count."""

    key: str
    size: int

    @property
    def id(self) -> str:
        return f"{self.key}-n{self.size}"


CASE = pytest.StashKey[str]()
#: Those that an item runs on. pytest cannot parametrize a `unittest.TestCase`, so it gets them all.
COLUMNS = pytest.StashKey[list[TargetAndSize]]()
NEEDS_TARGET = "these tests need a target; name one, as in --framework=paddle"


def columns_of(options: Options, sizes: Sequence[int] | None = None) -> list[TargetAndSize]:
    return [
        TargetAndSize(spec.key, size) for spec in options.specs for size in sizes or options.sizes
    ]


def columns_for(node: pytest.Item, options: Options) -> list[TargetAndSize]:
    return columns_of(
        options, options.cluster_options.world_sizes(MarkerOptions.of(node).sizes or [])
    )


def column_of(item: pytest.Item) -> TargetAndSize | None:
    callspec = getattr(item, "callspec", None)
    column = callspec and callspec.params.get("world")
    return column if isinstance(column, TargetAndSize) else None


def case_id(node_id: str, file: str, column: TargetAndSize | None) -> str:
    """`file::test[params]`, without the folders and the column that a node id has."""
    name = node_id.partition("::")[2]
    if column:
        name = name.replace(f"[{column.id}]", "").replace(f"-{column.id}]", "]")
    return f"{file}::{name}"


class Collection:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._columns = columns_of(options)
        #: The ids of all that was collected, chosen or not.
        self.cases: set[str] = set()

    @pytest.hookimpl(trylast=True)
    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        for name, values in declaration_of(metafunc.function).parameters.items():
            if isinstance(values, Mapping):
                metafunc.parametrize(name, list(values.values()), ids=list(values))
            else:
                metafunc.parametrize(name, values)
        if "world" in metafunc.fixturenames and self._columns:
            try:
                columns = columns_for(metafunc.definition, self._options)
            except SetupError as error:
                raise pytest.Collector.CollectError(
                    f"{metafunc.definition.name}: {error}"
                ) from None
            metafunc.parametrize("world", columns, ids=[one.id for one in columns], indirect=True)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(
        self, config: pytest.Config, items: list[pytest.Item]
    ) -> None:
        namesakes = defaultdict(set)
        for item in items:
            namesakes[item.path.name].add(item.path)
        for item in items:
            is_unique = len(namesakes[item.path.name]) == 1
            file = item.path.name if is_unique else item.nodeid.partition("::")[0]
            item.stash[CASE] = case_id(item.nodeid, file, column_of(item))
        try:
            for item in filter(_uses_world, items):
                column = column_of(item)
                item.stash[COLUMNS] = [column] if column else columns_for(item, self._options)
            self.cases = {item.stash[CASE] for item in items}
            self._keep_chosen(config, items)
        except SetupError as error:
            refuse(config, items, str(error))
        # One column after another, so that a world serves many cases.
        order = {column: position for position, column in enumerate([None, *self._columns])}
        items.sort(key=lambda item: order.setdefault(column_of(item), len(order)))

    def _keep_chosen(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        if self._options.selection == Selection():
            return
        sizes = {column.size for item in items for column in item.stash.get(COLUMNS, [])}
        selection = self._options.selection.resolved(self.cases, sizes)
        chosen = {item for item in items if item.stash[CASE] in selection}
        config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
        items[:] = [item for item in items if item in chosen]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        wants_ranks = any(map(_uses_world, session.items))
        if wants_ranks and not self._columns and not session.config.option.collectonly:
            refuse(session.config, session.items, NEEDS_TARGET)


def _uses_world(item: pytest.Item) -> bool:
    return "world" in getattr(item, "fixturenames", ())


def refuse(config: pytest.Config, items: list[pytest.Item], message: str) -> None:
    """Stop with a usage error. An xdist worker that raised one would be shown as crashed."""
    if not hasattr(config, "workeroutput"):
        raise pytest.UsageError(message)
    config.workeroutput["conformance_refusal"] = message
    items.clear()
