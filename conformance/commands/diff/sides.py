"""One side of `diff`: stored results, a release whose results are published, or a build to run."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.cases.catalogue import suite_digest
from conformance.commands.cli.arguments import names_results, one_release, prepare
from conformance.commands.cli.bundled_suites import run_suites
from conformance.errors import SetupError
from conformance.folders import cache_folder, user_path
from conformance.interface.registry import unknown_framework
from conformance.progress import say
from conformance.results.carrying_over import explained
from conformance.results.merging import read_and_merge
from conformance.results.pairing import choose_target
from conformance.results.patterns import Selection
from conformance.results.published import published_run
from conformance.results.runs import Run
from conformance.results.uses import Usage
from conformance.results.writer import FILE_NAME
from conformance.targets.cluster_options import HERE
from conformance.targets.specs import Release, Wheel


@dataclass
class Side:
    #: What there is without running anything.
    stored: Run
    #: The build, unless the side is a path.
    spec: Release | Wheel | None = None

    @classmethod
    def named(
        cls, text: str, target: str | None, strategies: Sequence[str] | None, usage: Usage | None
    ) -> "Side":
        path = user_path(text)
        if names_results(text) or (path.is_dir() and unknown_framework(text)):
            run = read_and_merge([path])
            return cls(choose_target(run, target, path) if target else run)
        if text.isidentifier() and (complaint := unknown_framework(text)):
            raise SetupError(f"cannot read {text}: there is no such file, and it is an {complaint}")
        spec = one_release(text, strategies, usage)
        _require_strategy(spec, usage)
        release = spec.framework.name, spec.version, spec.strategy
        return cls(published_run(*release) if isinstance(spec, Release) else Run(), spec)

    def results(self, selection: Selection) -> Run:
        """Published results are taken as they are, but for cases that `--case` names besides."""
        run = self.stored
        if self.spec and not run.results:
            run = self._run(self.spec, selection)
        elif self.spec and selection.cases and (missing := self._missing(self.spec, selection)):
            for result in self._run(self.spec, Selection(missing)).results.values():
                run.add(result)
        return explained(run)

    def _missing(self, spec: Release | Wheel, selection: Selection) -> tuple[str, ...]:
        present = {result.case for result in self.stored.results.values()}
        return tuple(
            case
            for case, declaration in selection.declarations().items()
            if case in selection and case not in present
            if declaration.is_for(spec.framework, spec.strategy, case)
        )

    @staticmethod
    def _run(spec: Release | Wheel, selection: Selection) -> Run:
        """What a whole run gave is kept, for as long as the suite is the same."""
        for folder in (_folder(spec, Selection()), _folder(spec, selection)):
            if (folder / FILE_NAME).exists() and _is_firm(earlier := read_and_merge([folder])):
                return earlier
        say(f"There are no published results for this, so it is run: {spec.key}")
        arguments = [f"--case={pattern}" for pattern in selection.cases]
        arguments += [f"--exclude={pattern}" for pattern in selection.excluded]
        return run_suites(prepare(spec, HERE), [*arguments, "--nproc=auto"], folder)


def _require_strategy(spec: Release | Wheel, usage: Usage | None) -> None:
    """Results under the wrapper say nothing about sharding."""
    framework = spec.framework
    for use in usage.uses.difference(framework.uses_under(spec.strategy)) if usage else ():
        if fitting := [x for x in framework.strategies if use in framework.uses_under(x)]:
            raise SetupError(f"--uses: for {use}, add --strategy with one of {', '.join(fitting)}")


def _is_firm(run: Run) -> bool:
    return not (run.gaps or any(result.status.is_inconclusive for result in run.results.values()))


def _folder(spec: Release | Wheel, selection: Selection) -> Path:
    digest = hashlib.sha256(f"{suite_digest()} {selection}".encode()).hexdigest()[:12]
    return cache_folder() / "diffs" / f"{spec.key}-{digest}"
