"""A plugin for the measured command. It arms one mutant after another, and runs its cases."""

import json
import os
from pathlib import Path

import pytest

from conformance.cases.promises import declaration_of
from conformance.plugin.collection import CASE

# This file is loaded on its own, so it cannot import these names from `faults.switch`.
_FOLDER_VARIABLE, _ARMED_FILE, _CASE_FILE = "DDP_MUTANT_FOLDER", "armed", "case"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--plan", type=Path, help="a JSON file with each mutant's cases, in order")
    parser.addoption("--trials", type=Path, help="gets a line for each mutant and result")
    parser.addoption("--no-sweeps", action="store_true")


def pytest_configure(config: pytest.Config) -> None:
    if config.option.plan:
        config.pluginmanager.register(_Trials(config.option.plan, config.option.trials))


def pytest_runtest_setup(item: pytest.Item) -> None:
    _tell_ranks(_CASE_FILE, item.stash[CASE])


def pytest_runtest_logfinish() -> None:
    _tell_ranks(_CASE_FILE, "")  # the replays at the end of a run belong to no case


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session: pytest.Session) -> None:
    if session.config.option.no_sweeps:
        session.items[:] = [item for item in session.items if not _is_swept(item)]


class _Trials:
    def __init__(self, plan: Path, trials: Path) -> None:
        self._plan: dict[str, list[str]] = json.loads(plan.read_text())
        self._trials = trials
        self._copied_bytes = 0

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        items = {item.stash[CASE]: item for item in session.items}
        for mutant, cases in self._plan.items():
            _tell_ranks(_ARMED_FILE, mutant)
            failures = session.testsfailed
            for case in cases:
                session.ihook.pytest_runtest_protocol(item=items[case], nextitem=None)
                self._copy_new_results(mutant)
                if session.testsfailed > failures:
                    break
        if len(self._plan) > 1:
            # An orderly end would replay cases, under a mutant that they did not run with.
            pytest.exit("every mutant has been tried")
        return True

    def _copy_new_results(self, mutant: str) -> None:
        with (_folder() / "results.jsonl").open("rb") as results, self._trials.open("ab") as trials:
            results.seek(self._copied_bytes)
            trials.writelines(mutant.encode() + b"\t" + line for line in results)
            self._copied_bytes = results.tell()


def _is_swept(item: pytest.Item) -> bool:
    return declaration_of(getattr(item, "function", None)).sweep is not None


def _folder() -> Path:
    return Path(os.environ[_FOLDER_VARIABLE])


def _tell_ranks(file: str, text: str) -> None:
    """A rank may read the file at any moment, so it is replaced in one step."""
    draft = _folder() / "draft"
    draft.write_text(text)
    draft.replace(_folder() / file)
