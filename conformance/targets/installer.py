"""Drives uv to fill one environment from a recipe, and puts its failures into plain words."""

import os
import platform
import re
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import tomli
import uv
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import parse_tag
from packaging.utils import canonicalize_name, parse_wheel_filename

from conformance.errors import SetupError
from conformance.interface.framework import Framework, Recipe
from conformance.results.redaction import Redactor

from .pip_settings import uv_flags, uv_variables
from .pythons import installed_pythons
from .runtime import Runtime
from .specs import Release, Wheel

Say = Callable[[str], None]
#: Tried for a release that no installed Python fits.
_DOWNLOADABLE = tuple(f"3.{minor}" for minor in (12, 11, 10, 13, 9, 8, 14))
_PROGRESS = re.compile(r"\s*(Resolved|Download|Building|Prepared|Installed|Bytecode)")
_UNREACHABLE = re.compile(
    r"Failed to fetch|error sending request|could not be queried|returned a 40[13]|"
    r"network was disabled|Failed to read `--find-links`"
)


class NoWheel(SetupError):
    """The release exists, but not for this platform."""


class Unreachable(SetupError):
    """The package index does not answer, which says nothing about a release."""


class UvFailed(Exception):
    @property
    def cause(self) -> str:
        """uv's chain of causes on one line."""
        chain = Redactor(environ={})(str(self)[max(str(self).find("error:"), 0) :])
        parts = [re.sub(r"^\s*(error|cause|Caused by):", "", line) for line in chain.splitlines()]
        return "; ".join(part.strip() for part in parts if part.strip())[:800]

    @property
    def is_unsolvable(self) -> bool:
        return "No solution found" in str(self) and not _UNREACHABLE.search(str(self))


@dataclass(frozen=True)
class Installer:
    spec: Release | Wheel
    recipe: Recipe
    folder: Path
    say: Say
    #: uv inherits it, so that it stays held if we are killed and uv carries on.
    lock: int

    def install(self) -> str | None:
        """Build the environment, and return the hash of the framework's wheel if it is known."""
        try:
            python, package = self._choose_python()
            self._create(python)
            pinned = self.spec.requirement
            if isinstance(self.spec, Release):
                pinned = f"{package['name']}=={package['version']}"
            required = [pinned, "numpy", "pytest", *self.recipe.requirements]
            self._add(required)
            for optional in self.recipe.optional:
                self._add_if_possible(required, optional)
        except UvFailed as failure:
            raise self._explain(failure) from None
        return self.spec.sha256 if isinstance(self.spec, Wheel) else self._hash_among(package)

    def _choose_python(self) -> tuple[str, dict[str, Any]]:
        """The first Python for which the release has a wheel, and the index's entry for it."""
        installed = installed_pythons()
        current, *others = installed
        others.sort(key=lambda version: -int(version.split(".")[1]))
        allowed = SpecifierSet(self.recipe.python) & ">=3.8"
        reasons = []
        for version in allowed.filter(dict.fromkeys([current, *others, *_DOWNLOADABLE])):
            try:
                return installed.get(version, version), self._look_up(version)
            except UvFailed as failure:
                if not failure.is_unsolvable:
                    raise
                reasons.append(str(failure))
            if re.search(r"no version of|was not found in", reasons[-1]):
                raise SetupError(
                    f"{self.spec.requirement} does not exist on the package index."
                    f" The default version is {self.spec.framework.default_version}."
                )
        name = self.spec.path.name if isinstance(self.spec, Wheel) else self.spec.requirement
        raise NoWheel(
            f"{name} has no wheel for this platform ({platform.system()} {platform.machine()},"
            f" Python {allowed}). Build it yourself and pass --target-python=PATH."
        )

    def _look_up(self, python_version: str) -> dict[str, Any]:
        wanted, lock = self.folder / "wanted.txt", self.folder / "pylock.toml"
        wanted.write_text(self.spec.requirement)
        options = [
            "--no-deps",
            "--no-python-downloads",
            "--quiet",
            *wheel_flags(self.spec.framework),
        ]
        options += [f"--python-version={python_version}", *uv_flags(os.environ)]
        try:
            self._uv("pip", "compile", wanted, "--output-file", lock, *options)
            package: dict[str, Any] = tomli.loads(lock.read_text())["packages"][0]
        finally:
            wanted.unlink()
            lock.unlink(missing_ok=True)
        return package

    def _create(self, python: str) -> None:
        is_installed = Path(python).is_absolute()
        if not is_installed:
            self.say(f"  Python {python} is not on PATH, in pyenv or in conda; asking uv for it")
        try:
            self._uv("venv", "--no-project", "--allow-existing", "--python", python, self.folder)
        except UvFailed as failure:
            if is_installed:
                raise
            raise SetupError(
                f"{self.spec.name} needs Python {python}, which is not installed, and uv could not"
                f" download it. Install it, or pass --target-python=PATH. ({failure.cause})"
            ) from None

    def _add(self, requirements: Sequence[str]) -> None:
        constraints = self.folder / "build-constraints.txt"
        constraints.write_text("\n".join(self.recipe.build_constraints))
        options = ["--python", str(self.folder / "bin/python")]
        # uv links each package's files to one copy. A stack would add torch's bytecode to that.
        options += [] if self.spec.framework.beneath else ["--compile-bytecode"]
        # uv would split this option's value at spaces, and a URL has none.
        options += ["--build-constraints", constraints.as_uri(), *uv_flags(os.environ)]
        self._uv("pip", "install", *options, *requirements)

    def _add_if_possible(self, required: Sequence[str], optional: str) -> None:
        name = Requirement(optional).name
        try:
            self._add([*required, optional])
        except UvFailed as failure:
            if not failure.is_unsolvable:
                raise
        else:
            runtime = Runtime(self.spec.framework, str(self.folder / "bin/python"), is_managed=True)
            if runtime.can_import(name):
                return
            # Left in place, it would also break the packages that import it when it is there.
            self._uv("pip", "uninstall", "--python", runtime.python, name)
        self.say(f"  No {name} works with this build; the cases that need it will be skipped")

    def _hash_among(self, package: dict[str, Any]) -> str | None:
        """The hash of whichever of the index's wheels was installed."""
        installed = [
            line.removeprefix("Tag:").strip()
            for info in self.folder.glob("lib/*/site-packages/*.dist-info")
            if canonicalize_name(info.name.partition("-")[0]) == package["name"]
            for line in (info / "WHEEL").read_text().splitlines()
            if line.startswith("Tag:")
        ]
        tags = {tag for text in installed for tag in parse_tag(text)}
        wheels = package.get("wheels", [])
        if len(wheels) > 1:
            wheels = [wheel for wheel in wheels if tags & parse_wheel_filename(_name(wheel))[3]]
        return wheels[0].get("hashes", {}).get("sha256") if len(wheels) == 1 else None

    def _uv(self, *arguments: str | Path) -> None:
        redact = Redactor().secrets_only
        lines = []
        with subprocess.Popen(
            [uv.find_uv_bin(), "--color=never", *arguments],
            env={**uv_variables(os.environ), **(self.spec.framework.build_variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            pass_fds=[self.lock],
            text=True,
            errors="replace",
        ) as process:
            try:
                for line in process.stderr or ():
                    lines.append(redact(line))
                    if _PROGRESS.match(line):
                        self.say(f"  {lines[-1].strip()}")
            except BaseException:
                process.kill()
                raise
        if process.returncode:
            raise UvFailed("".join(lines))

    def _explain(self, failure: UvFailed) -> SetupError:
        if _UNREACHABLE.search(str(failure)):
            return Unreachable(
                f"cannot reach the package index to install {self.spec.name}: {failure.cause}."
                " Check the network and your pip or uv index settings."
            )
        return SetupError(f"cannot build the environment for {self.spec.name}: {failure.cause}")


def wheel_flags(framework: Framework) -> list[str]:
    """A framework is not built from source, unless its adapter says how."""
    return ["--only-binary=:all:"] if framework.build_variables is None else []


def _name(wheel: dict[str, Any]) -> str:
    return str(wheel.get("name") or unquote((wheel.get("url") or wheel["path"]).split("/")[-1]))
