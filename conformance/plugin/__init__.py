"""The pytest plugin. It is loaded only on request, with `-p conformance.plugin`.

PYTEST_DONT_REWRITE: our command imports it before pytest does, which would warn of that.
"""

from collections.abc import Generator

import pytest

from . import marker, other_plugins
from .pytest_options import Options, add_configured, add_options
from .session import Lifecycle, as_usage_error
from .workers import usual_workers


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser)


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, int, int]:
    """This comes before xdist reads `-n`."""
    option = config.option
    with as_usage_error():
        add_configured(config)
        # A user's own `--dist` stands, and xdist may be switched off.
        if option.ddp_framework and getattr(option, "dist", None) == "no" and not option.distload:
            if option.numprocesses is None and not hasattr(config, "workerinput"):
                option.numprocesses = usual_workers(config, Options.of(config))
            if option.numprocesses:
                option.dist = "worksteal"
    return (yield)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", marker.HELP)
    session = Lifecycle(config)
    config.pluginmanager.register(session, "conformance-session")
    config.pluginmanager.register(session.collection, "conformance-collection")
    config.pluginmanager.register(other_plugins, "conformance-other-plugins")
