"""Find the first release in which a case behaves differently."""

import argparse
from dataclasses import replace

from packaging.version import InvalidVersion, Version

from conformance.errors import SetupError
from conformance.interface.registry import find_framework
from conformance.results.bisection import find_boundary
from conformance.results.comparison import behave_alike
from conformance.results.redaction import printable
from conformance.results.result import Result
from conformance.targets.cluster_options import OPTIONS as CLUSTER_FLAGS
from conformance.targets.cluster_options import ClusterOptions
from conformance.targets.hosts.host import HostLost
from conformance.targets.installer import Unreachable
from conformance.targets.releases import releases_between
from conformance.targets.specs import Release

from .cli.arguments import (
    add_options,
    add_test_options,
    cluster_options_of,
    one_spec,
    prepare,
    test_options,
)
from .cli.bundled_suites import run_suites
from .cli.exit_codes import ALL_WELL, NO_VERDICT

EXAMPLE = (
    "ddp-conformance bisect '*::test_all_reduce_dtypes[float16]' --framework paddle --good 2.6.2"
    " --bad 3.3.1"
)
#: By case and rank count.
Behaviour = dict[tuple[str, int], Result]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("case", metavar="CASE", help="a case id; * matches anything")
    add("--framework", required=True, metavar="NAME")
    add("--good", required=True, type=_version, metavar="VERSION")
    add(
        "--bad",
        required=True,
        type=_version,
        metavar="VERSION",
        help="the older of the two, to find a fix",
    )
    add(
        "--releases",
        type=_versions,
        action="extend",
        metavar="VERSIONS",
        help="those in between (default: ask the index)",
    )
    add_test_options(parser, "--nproc", "--launcher", "--repeat")
    add_options(parser, ["--strategy", "--with", *CLUSTER_FLAGS])


def run(options: argparse.Namespace) -> int:
    framework = find_framework(options.framework)
    old, new = sorted([options.good, options.bad])
    if old == new:
        raise SetupError("--good and --bad are the same version")
    spec = one_spec(options, f"{framework.name}=={old}")
    assert isinstance(spec, Release)
    probe = _Probe(
        spec, cluster_options_of(options), [f"--case={options.case}", *test_options(options)]
    )
    before = probe.behaviour(old)
    if _are_same(before, probe.behaviour(new)):
        raise SetupError(f"{old} and {new} behave alike, so there is no change to find")
    between = (
        releases_between(framework, old, new) if options.releases is None else options.releases
    )
    releases = [old, *sorted(version for version in set(between) if old < version < new), new]
    print(f"Releases in between: {', '.join(map(str, releases[1:-1])) or 'none'}", flush=True)
    found = find_boundary(releases, lambda version: probe.is_like(version, before))
    first = f"{framework.name} {found.first_different}"
    beneath = [probe.beneath[version] for version in (found.last_same, found.first_different)]
    if beneath[0] != beneath[1]:
        print(
            f"The change came after {found.last_same}, by {first}. But the one ran on {beneath[0]}"
            f" and the other on {beneath[1]}; give both the same with --with."
        )
        return NO_VERDICT
    if found.untried:
        untried = ", ".join(map(str, found.untried))
        print(
            f"The change came after {found.last_same}: in {first}, or in {untried}, which could"
            " not be tried."
        )
        return NO_VERDICT
    print(
        f"The first release that behaves differently is {first}; the one before is"
        f" {found.last_same}."
    )
    return ALL_WELL


class _Probe:
    def __init__(self, release: Release, where: ClusterOptions, arguments: list[str]) -> None:
        self._cluster_options = where
        self._release = release
        self._arguments = arguments
        #: What each release that was tried ran on, if it is a stack's.
        self.beneath: dict[Version, str] = {}

    def behaviour(self, version: Version) -> Behaviour:
        target = prepare(replace(self._release, version=version), self._cluster_options)
        self.beneath[version] = target.build.beneath
        run = run_suites(target, self._arguments)
        results = sorted(run.results.values(), key=lambda result: result.key)
        results = [result for result in results if result.applies] or results
        for gap in run.gaps:
            raise SetupError(f"on {version}, the results are incomplete: {gap}")
        for result in results:
            subject = f"on {version}, {result.case}"
            if not result.has_verdict:
                raise SetupError(f"{subject} is {result.status}: {result.summary}")
            if result.flaky or result.is_race:
                raise SetupError(f"{subject} is not the same in every run")
        for result in results:
            print(printable(f"{version}: {result.behaviour}  {result.case}"), flush=True)
        return {(result.case, result.nproc): result for result in results}

    def is_like(self, version: Version, other: Behaviour) -> bool | None:
        try:
            return _are_same(self.behaviour(version), other)
        except (Unreachable, HostLost):
            raise
        except SetupError as error:
            print(printable(f"{version}: stepped over, because {error}"), flush=True)
            return None


def _are_same(old: Behaviour, new: Behaviour) -> bool:
    return old.keys() == new.keys() and all(behave_alike(old[cell], new[cell]) for cell in old)


def _version(text: str) -> Version:
    try:
        return Version(text)
    except InvalidVersion:
        raise argparse.ArgumentTypeError(f"{text!r} is not a version number") from None


def _versions(text: str) -> list[Version]:
    return [_version(part) for part in text.split(",") if part.strip()]
