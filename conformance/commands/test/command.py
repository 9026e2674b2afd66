"""Run the bundled suites, or your own tests. pytest's options work too."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import pytest

from conformance.commands.cli.exit_codes import ALL_WELL, DEFECT, NO_VERDICT
from conformance.errors import SetupError
from conformance.folders import cache_folder
from conformance.plugin.options import OPTIONS
from conformance.plugin.recorder import Recorder
from conformance.results.status import Status
from conformance.supervisor.jobs.paths import bundled_folder

EXAMPLE = "ddp-conformance test --framework torch,paddle==2.6.2 --nproc 2,3 -n 2"
#: pytest's options whose value could be taken for a path.
_TAKE_VALUES = {
    "-k",
    "-m",
    "-n",
    "-p",
    "-o",
    "-c",
    "--junitxml",
    "--junit-xml",
    "--basetemp",
    "--rootdir",
    "--ignore",
    "--ignore-glob",
    "--deselect",
    "--confcutdir",
    "--log-file",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="tests (default: the bundled)")
    for flag, settings in OPTIONS.items():
        parser.add_argument(flag, **settings)


def run(options: argparse.Namespace) -> int:
    arguments = _join_values(options.pytest_arguments)
    prelude = ["-p", "conformance.plugin", *_cache_options()]
    if not _names_tests(arguments):
        # The user's own configuration and conftest files have no say in the bundled suites.
        suites = bundled_folder("conformance.suites")
        config = Path(__file__).with_name("bundled.ini")
        prelude += [str(suites), f"--rootdir={suites}", f"--confcutdir={suites}", f"-c={config}"]
    watcher = _Watcher()
    code = pytest.main([*prelude, *arguments], plugins=[watcher])
    if code == pytest.ExitCode.INTERRUPTED and watcher.had_enough:  # as xdist reports -x
        code = pytest.ExitCode.TESTS_FAILED
    return _exit_code(code, watcher.recorder)


def _cache_options() -> list[str]:
    """pytest's cache stays out of the user's folder, and out of the installed package."""
    try:
        return ["-o", f"cache_dir={cache_folder() / 'pytest'}"]
    except SetupError:
        return ["-p", "no:cacheprovider"]


class _Watcher:
    recorder: Recorder | None = None
    had_enough = False

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self.had_enough = 0 < (session.config.getoption("maxfail") or 0) <= session.testsfailed
        self.recorder = session.config.pluginmanager.get_plugin("conformance-recorder")


def _exit_code(code: int, recorder: Recorder | None) -> int:
    results = list(recorder.run.results.values()) if recorder else []
    if code == pytest.ExitCode.OK:
        ran_nothing = results and all(result.status is Status.SKIPPED for result in results)
        return NO_VERDICT if ran_nothing else ALL_WELL
    if code != pytest.ExitCode.TESTS_FAILED:
        return NO_VERDICT
    others_failed = not recorder or recorder.other_tests_failed
    return DEFECT if others_failed or any(r.is_unexpected for r in results) else NO_VERDICT


def _join_values(arguments: Sequence[str]) -> list[str]:
    """Write our options as `--flag=value`, or pytest may take a value for its rootdir."""
    joined: list[str] = []
    for argument in arguments:
        settings = OPTIONS.get(joined[-1]) if joined else None
        if settings and settings.get("action") != "store_true":
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _names_tests(arguments: Sequence[str]) -> bool:
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        if argument.startswith("-") or previous in _TAKE_VALUES:
            continue
        may_be_value = previous.startswith("-") and "=" not in previous
        looks_like_tests = argument.endswith(".py") or "::" in argument or Path(argument).exists()
        if looks_like_tests or not may_be_value:
            return True
    return False
