"""A plugin for the measured command. It picks the cases, and tells the ranks which one runs."""

import os
from pathlib import Path

import pytest

from conformance.cases.promises import declaration_of
from conformance.plugin.selection import CASE

# This file is loaded on its own, so it cannot import these names from `faults.switch`.
_FOLDER_VARIABLE, _CASE_FILE = "DDP_MUTANT_FOLDER", "case"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--in-order", type=Path, help="a file with the cases to run, one on each line")
    parser.addoption("--no-sweeps", action="store_true")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session: pytest.Session) -> None:
    items, options = session.items, session.config.option
    if options.no_sweeps:
        items[:] = [item for item in items if not _is_swept(item)]
    if options.in_order:
        by_case = {item.stash[CASE]: item for item in items}
        items[:] = [by_case[case] for case in options.in_order.read_text().splitlines()]


def _is_swept(item: pytest.Item) -> bool:
    return declaration_of(getattr(item, "function", None)).sweep is not None


def pytest_runtest_setup(item: pytest.Item) -> None:
    folder = Path(os.environ[_FOLDER_VARIABLE])
    (folder / "next_case").write_text(item.stash[CASE])
    (folder / "next_case").replace(folder / _CASE_FILE)
