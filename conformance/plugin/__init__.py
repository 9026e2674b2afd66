"""The pytest plugin. It is loaded only on request, with `-p conformance.plugin`."""

import pytest

from .options import add_options
from .selection import Selection
from .session import Session


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser.getgroup("ddp-conformance", "multi-rank tests"))


def pytest_configure(config: pytest.Config) -> None:
    session = Session(config)
    config.pluginmanager.register(session, "conformance-session")
    config.pluginmanager.register(Selection(session.options), "conformance-selection")
