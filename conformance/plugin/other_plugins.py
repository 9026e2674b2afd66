"""What it takes to work beside pytest-timeout and pytest-rerunfailures."""

import contextlib
from collections.abc import Iterator
from typing import Any

import pytest

_TIMER = pytest.StashKey[Any]()


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_timeout_set_timer(item: pytest.Item, settings: Any) -> None:
    item.stash[_TIMER] = settings


@contextlib.contextmanager
def with_its_own_timer(item: pytest.Item) -> Iterator[None]:
    """pytest-timeout sets one timer for an item, which would leave later attempts without any."""
    settings, hooks = item.stash.get(_TIMER, None), item.config.hook
    if settings is None or settings.func_only:
        yield
        return
    hooks.pytest_timeout_cancel_timer(item=item)
    hooks.pytest_timeout_set_timer(item=item, settings=settings)
    try:
        yield
    finally:
        hooks.pytest_timeout_cancel_timer(item=item)


def has_reruns(item: pytest.Item) -> bool:
    """Whether pytest-rerunfailures decides how often the item runs."""
    plugin = item.config.pluginmanager.get_plugin("rerunfailures")
    return bool(plugin and plugin.get_reruns_count(item))
