"""The candidate and the baseline of `qualify`, each a build to run or results that are stored."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.commands.cli.arguments import (
    cluster_options_of,
    is_python,
    names_results,
    one_spec,
    prepare,
)
from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.reports.files import write_file
from conformance.results.merging import read_and_merge
from conformance.results.pairing import choose_target
from conformance.results.reader import results_files
from conformance.results.runs import Run, Setup
from conformance.results.text_files import open_text
from conformance.results.writer import FILE_NAME, keep_as_numbered
from conformance.targets.cluster_options import ClusterOptions
from conformance.targets.specs import Spec, Wheel
from conformance.targets.target import Target


@dataclass
class Side:
    #: Its one target's results so far.
    run: Run
    #: The build that is to be run, unless the results come from `files`.
    spec: Spec | None = None
    files: tuple[Path, ...] = ()
    target: Target | None = None

    @classmethod
    def to_run(cls, spec: Spec) -> "Side":
        return cls(Run({spec.key: Setup(strategy=spec.strategy)}), spec)

    @property
    def setup(self) -> Setup:
        (setup,) = self.run.setups.values()
        return setup


def candidate_of(options: argparse.Namespace, spec: Spec) -> Side:
    if not options.results:
        return Side.to_run(spec)
    cluster_options, files = cluster_options_of(options), results_files(options.results)
    stored = read_and_merge(files)
    wanted = spec.name if "==" in options.framework else spec.framework.name
    if isinstance(spec, Wheel) or options.target_python:
        wanted = prepare(spec, cluster_options).label  # unlike others of its version
    asked = _facts_asked_for(options, spec, cluster_options)
    fitting = {
        key: result
        for key, result in stored.results.items()
        if all(getattr(stored.setups[result.target], fact) == asked[fact] for fact in asked)
    }
    source = _named(options.results) + "".join(f", with {k} {v}," for k, v in asked.items())
    run = choose_target(replace(stored, results=fitting), wanted, source, spec.strategy)
    return Side(run, files=tuple(files))


def _facts_asked_for(
    options: argparse.Namespace, spec: Spec, cluster_options: ClusterOptions
) -> dict[str, str]:
    """Results from a CPU must not qualify a release for a device."""
    facts = {
        "hosts": options.hosts and str(cluster_options.host_count),
        "device": options.device and cluster_options.device,
        "backend": cluster_options.backend,
        "plugins": " ".join(cluster_options.plugins),
        "strategy": options.strategy and spec.strategy,
        "requirements": " ".join(spec.requirements),
    }
    return {name: value for name, value in facts.items() if value}


def has_stored_baseline(options: argparse.Namespace) -> bool:
    return bool(options.baseline) and all(map(names_results, options.baseline))


def baseline_of(options: argparse.Namespace, candidate: Spec) -> Side | None:
    """Under the candidate's strategy: what another does not support could hide a regression."""
    texts, name, strategy = options.baseline or [], candidate.framework.name, candidate.strategy
    if has_stored_baseline(options):
        files, wanted = results_files(map(user_path, texts)), options.baseline_target or name
        run = choose_target(read_and_merge(files), wanted, _named(texts), strategy)
        side = Side(run, files=tuple(files))
        if side.setup.strategy != strategy and wanted not in run.setups:
            raise SetupError(
                f"{_named(texts)} has {side.setup.strategy}, and the candidate {strategy}; to"
                f" compare them anyway, add --baseline-target {next(iter(run.setups))}"
            )
        return side
    if options.baseline_target:
        raise SetupError("--baseline-target needs a --baseline of stored results")
    if len(set(texts)) > 1:
        raise SetupError(f"--baseline takes one build or stored results, not {_named(texts)}")
    if not texts:
        return None
    spec = _spec_of(options, texts[0], name)
    has_it = strategy in spec.framework.strategies
    return Side.to_run(replace(spec, strategy=strategy) if has_it else spec)


def _spec_of(options: argparse.Namespace, text: str, framework: str) -> Spec:
    path = user_path(text)
    if path.suffix == ".whl" and "@" not in text:
        return one_spec(options, f"{framework}@{path}", flag="--baseline")
    if is_python(path):
        return one_spec(options, framework, str(path), "--baseline")
    return one_spec(options, text, flag="--baseline")


def _named(paths: list[Path] | list[str]) -> str:
    return " and ".join(map(str, paths))


def keep_stored_results(sides: Mapping[str, Side], folder: Path) -> None:
    """Copy them beside the report. All are read first, since one side's may lie in the other's."""
    texts = {
        folder / role / FILE_NAME: "".join(map(_whole_lines, side.files))
        for role, side in sides.items()
        if any(file.resolve().parent != (folder / role).resolve() for file in side.files)
    }
    for path, text in texts.items():
        keep_as_numbered(path)
        write_file(path, text)


def _whole_lines(path: Path) -> str:
    with open_text(path, errors="replace") as file:
        return file.read().rstrip("\n") + "\n"
