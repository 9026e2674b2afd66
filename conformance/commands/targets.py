"""List, prepare and remove the frameworks' environments."""

import argparse
from collections.abc import Sequence

from conformance.errors import SetupError
from conformance.folders import cache_folder
from conformance.interface.registry import installed_frameworks
from conformance.targets.environments import Environment
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import Interpreter, parse_specs

from .cli.arguments import add_options
from .cli.exit_codes import ALL_WELL

EXAMPLE = "ddp-conformance targets prepare paddle oneflow==0.8.0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "prepare", "remove"), default="list")
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="as for --framework; remove also takes an environment's name from the list",
    )
    parser.add_argument("--all", action="store_true", help="remove every environment")
    add_options(parser, ["--with"])


def run(options: argparse.Namespace) -> int:
    requirements = vars(options)["with"] or ()
    if options.action == "list":
        _list()
    elif options.action == "remove" and options.all:
        _remove(Environment.all())
    elif not options.targets:
        raise SetupError(f"name what to {options.action}, as in `targets {options.action} paddle`")
    elif options.action == "prepare":
        for target in prepare_targets(parse_specs(options.targets, requirements=requirements)):
            print(f"{target.label} is ready: {target.runtime.python}")
    else:
        _remove([found for name in options.targets for found in _find(name, requirements)])
    return ALL_WELL


def _list() -> None:
    print("Frameworks, with their default versions and their strategies:")
    for name, framework in installed_frameworks().items():
        if isinstance(framework, SetupError):
            print(f"  {name:<12} {framework}")
        else:
            print(f"  {name:<12} {framework.default_version:<8} {', '.join(framework.strategies)}")
    print(f"Environments in {cache_folder() / 'environments'}:")
    environments = Environment.all()
    for environment in environments:
        contents = environment.build() or "unfinished; it will be built again"
        print(f"  {environment.folder.name:<32} {environment.size() / 1e9:4.1f} GB  {contents}")
    if not environments:
        print("  none yet")


def _find(name: str, requirements: Sequence[str]) -> list[Environment]:
    environments = Environment.all()
    found = [environment for environment in environments if environment.folder.name == name]
    if found:
        return found
    for spec in parse_specs([name], use_current=False, requirements=requirements):
        assert not isinstance(spec, Interpreter)
        if Environment.of(spec) not in environments:
            raise SetupError(f"there is no environment for {spec.name}")
        found.append(Environment.of(spec))
    return found


def _remove(environments: list[Environment]) -> None:
    for environment in environments:
        environment.remove()
        print(f"Removed {environment.folder.name}")
