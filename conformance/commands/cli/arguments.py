"""Arguments that several commands take."""

import argparse
import functools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.interface.registry import canonical_name, strategies_of
from conformance.plugin.options import OPTIONS, count
from conformance.progress import say
from conformance.results.uses import Usage
from conformance.targets.cluster_options import ClusterOptions
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import Interpreter, Release, Spec, Wheel, parse_specs
from conformance.targets.target import Target

_say_once = functools.cache(say)


def whole_number(text: str) -> int:
    try:
        return count("it", text)
    except SetupError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_one_target(parser: argparse.ArgumentParser, role: str = "the framework") -> None:
    forms = "NAME, NAME==VERSION or NAME@FILE.whl"
    parser.add_argument("--framework", required=True, metavar="TARGET", help=f"{role}: {forms}")
    parser.add_argument("--target-python", metavar="PATH", help=f"{role} is in this interpreter")
    add_options(parser, ["--strategy", "--with"])


def add_results(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "results", nargs="+", type=user_path, metavar="RESULTS", help="files or their folders"
    )


def add_uses(parser: argparse.ArgumentParser, nargs: int | str = 1) -> None:
    """For an answer that fits on one screen."""
    parser.add_argument(
        "--uses",
        action="extend",
        nargs=nargs,
        metavar="WORD[,WORD]",
        help="only what can touch these features or models, as in bf16,accumulation",
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="leave nothing out")


def usage_of(options: argparse.Namespace) -> Usage | None:
    return Usage.read(options.uses) if options.uses else None


def is_python(path: Path) -> bool:
    is_program = path.name.startswith("python") and path.is_file() and path.suffix != ".jsonl"
    return is_program or (path / "bin/python").exists()


def names_results(text: str) -> bool:
    """Of an argument that may also name a build."""
    path = user_path(text)
    if path.suffix == ".whl" or is_python(path):
        return False
    is_path = "/" in text and "@" not in text
    is_file = path.is_file() or text.endswith((".jsonl", ".jsonl.gz"))
    return is_path or is_file or any(path.glob("*.jsonl*"))


def one_release(
    text: str, strategies: Sequence[str] | None, usage: Usage | None
) -> Release | Wheel:
    """Never the current interpreter's. A strategy may also follow a colon, or be among the uses."""
    build, _, strategy = text.partition(":") if "@" not in text else (text, "", "")
    offered = strategies_of(canonical_name(re.split("[=@]", build)[0].strip()))
    used = [name for name in usage.strategies if name in offered] if usage else []
    chosen = [strategy] if strategy else strategies or used[-1:]
    first, *others = parse_specs([build], use_current=False, strategies=chosen)
    if others or isinstance(first, Interpreter):
        raise SetupError(f"name one release and one strategy here, and not {text!r}")
    return first


def add_test_options(parser: argparse.ArgumentParser, *flags: str) -> None:
    """Let a command take these options of `test`, to be passed on by `test_options`."""
    add_options(parser, flags)
    parser.set_defaults(passed_on=flags)


def test_options(options: argparse.Namespace) -> list[str]:
    words = []
    for flag in options.passed_on:
        value = value_of(options, flag)
        values = value if isinstance(value, list) else [value]
        words += [flag if value is True else f"{flag}={value}" for value in values if value]
    return words


def add_options(parser: argparse.ArgumentParser, flags: Iterable[str]) -> None:
    for flag in flags:
        parser.add_argument(flag, **OPTIONS[flag])


def cluster_options_of(options: argparse.Namespace) -> ClusterOptions:
    return ClusterOptions.read(lambda flag: value_of(options, flag))


def one_spec(
    options: argparse.Namespace, text: str, python: str | None = None, flag: str = "--framework"
) -> Spec:
    """With the strategy and the requirements of the options."""
    specs = parse_specs(
        [text],
        [python] if python else (),
        on_hosts=bool(cluster_options_of(options).hosts),
        strategies=options.strategy or (),
        requirements=vars(options)["with"] or (),
    )
    if len({spec.name for spec in specs}) != 1:
        raise SetupError(f"{flag} takes one target here, not {text!r}")
    if len(specs) != 1:
        raise SetupError(f"--strategy takes one name here, not {','.join(options.strategy)!r}")
    return specs[0]


def named_spec(options: argparse.Namespace) -> Spec:
    """That of `add_one_target`."""
    return one_spec(options, options.framework, options.target_python)


def prepare(spec: Spec, cluster_options: ClusterOptions) -> Target:
    """For the bundled cases."""
    if cluster_options.exposure:
        _say_once(cluster_options.exposure)
    return prepare_targets([spec], cluster_options=cluster_options)[0]


def value_of(options: argparse.Namespace, flag: str) -> Any:
    return getattr(options, flag[2:].replace("-", "_"), None)
