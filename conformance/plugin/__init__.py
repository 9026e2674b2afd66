"""The pytest plugin. It is loaded only on request, with `-p conformance.plugin`."""

import pytest

from . import marker
from .options import add_options
from .selection import Selection
from .session import Session


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", marker.HELP)
    session = Session(config)
    config.pluginmanager.register(session, "conformance-session")
    config.pluginmanager.register(Selection(session.options), "conformance-selection")
