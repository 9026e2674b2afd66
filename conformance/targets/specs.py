"""Reads what the user asked for. This builds nothing and imports no framework."""

import hashlib
import importlib.util
import os
import re
import shutil
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from importlib.metadata import distributions
from pathlib import Path

from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import InvalidVersion, Version

from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.interface.framework import Framework
from conformance.interface.nodes import DDP
from conformance.interface.registry import find_framework

from .requirements import read_requirements
from .strategies import strategies_among, with_strategy

_SPEC = re.compile(r"(?P<name>[\w.-]+)\s*(?:==\s*(?P<version>.*)|@\s*(?P<wheel>.*))?")


@dataclass(frozen=True)
class _Spec:
    framework: Framework
    _: KW_ONLY
    strategy: str = DDP
    #: What `--with` adds to a managed environment.
    requirements: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """That of the build, which all strategies share."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        return with_strategy(self.name, self.strategy)


@dataclass(frozen=True)
class Release(_Spec):
    """A version from a package index."""

    version: Version

    @property
    def name(self) -> str:
        return f"{self.framework.name}=={self.version}"

    @property
    def distribution(self) -> str:
        return self.framework.distributions[0]

    @property
    def requirement(self) -> str:
        return f"{self.distribution}=={self.version}"


@dataclass(frozen=True)
class Wheel(_Spec):
    """A wheel file, such as a release candidate."""

    version: Version
    distribution: str
    path: Path
    sha256: str

    @property
    def name(self) -> str:
        return f"{self.framework.name}@{self.sha256[:8]}"

    @property
    def requirement(self) -> str:
        return f"{self.distribution} @ {self.path.as_uri()}"


@dataclass(frozen=True)
class Interpreter(_Spec):
    """An interpreter of the user's own. With a `version`, it must have that one."""

    version: Version | None
    python: Path

    @property
    def tag(self) -> str:
        """Its environment's name, and a digest that tells namesakes apart."""
        name = re.sub(r"[^A-Za-z0-9_.]", "", self.python.parent.parent.name).strip(".") or "python"
        return f"{name}.{hashlib.sha256(os.fsencode(self.python)).hexdigest()[:4]}"

    @property
    def name(self) -> str:
        return f"{self.framework.name}@{self.tag}"


Spec = Release | Wheel | Interpreter


def parse_specs(
    texts: Sequence[str],
    pythons: Sequence[str] = (),
    use_current: bool = True,
    on_hosts: bool = False,
    strategies: Sequence[str] = (),
    requirements: Sequence[str] = (),
) -> list[Spec]:
    """Each text is a comma-separated list. Every framework is sought in each of `pythons`."""
    if requirements and pythons:
        raise SetupError("--target-python installs nothing, so it cannot be used with --with")
    use_current = use_current and not requirements
    interpreters = [_find_interpreter(python, on_hosts) for python in pythons]
    parts = [part.strip() for text in texts for part in text.split(",") if part.strip()]
    if not parts and (texts or pythons or strategies or requirements):
        raise SetupError("name a framework with --framework; `ddp-conformance targets` lists them")
    specs = [spec for part in parts for spec in _parse(part, interpreters, use_current)]
    unique: dict[object, Spec] = {}
    for spec in specs:
        identity = spec.sha256 if isinstance(spec, Wheel) else spec
        unique.setdefault((spec.framework.name, identity), spec)
    chosen = strategies_among([spec.framework for spec in specs], strategies)
    return [
        replace(spec, strategy=name, requirements=read_requirements(requirements, spec.framework))
        for spec in unique.values()
        for name in chosen[spec.framework.name]
    ]


def _parse(text: str, interpreters: list[Path], use_current: bool) -> list[Spec]:
    match = _SPEC.fullmatch(text)
    if not match:
        raise SetupError(f"cannot read {text!r}: write NAME, NAME==VERSION or NAME@FILE.whl")
    framework = find_framework(match["name"])
    if match["wheel"] is not None:
        if interpreters:
            raise SetupError(f"--target-python installs nothing, so it cannot be used with {text}")
        return [_read_wheel(framework, user_path(match["wheel"]).absolute())]
    version = None if match["version"] is None else _read_version(match["version"], text)
    if interpreters:
        return [Interpreter(framework, version, python) for python in interpreters]
    if version is None and use_current and _is_importable(framework):
        return [Interpreter(framework, None, Path(sys.executable))]
    return [Release(framework, version or Version(framework.default_version))]


def _is_importable(framework: Framework) -> bool:
    """A mere folder has no origin. Nor has a namespace package, but that has a distribution."""
    found = importlib.util.find_spec(framework.module)
    installed = (
        distribution
        for name in framework.distributions
        for distribution in distributions(name=name)
    )
    return bool(found and (found.origin or any(installed)))


def _read_version(version: str, text: str) -> Version:
    try:
        return Version(version)
    except InvalidVersion:
        raise SetupError(f"{version!r} in {text!r} is not a version number") from None


def _read_wheel(framework: Framework, path: Path) -> Wheel:
    if not path.is_file():
        raise SetupError(f"there is no wheel file at {path}")
    try:
        name, version, _, _ = parse_wheel_filename(path.name)
    except (InvalidWheelFilename, InvalidVersion) as error:
        raise SetupError(f"{path} is not named as a wheel must be: {error}") from None
    if not zipfile.is_zipfile(path):
        raise SetupError(f"{path} is not a complete wheel: it cannot be opened as a zip archive")
    with zipfile.ZipFile(path) as archive:
        has_module = any(member.startswith(f"{framework.module}/") for member in archive.namelist())
    if not has_module:
        raise SetupError(f"{path.name} does not hold the package {framework.module}")
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(2**20):
            digest.update(block)
    return Wheel(framework, version, canonicalize_name(name), path, digest.hexdigest())


def _find_interpreter(text: str, on_hosts: bool) -> Path:
    # Links stay unresolved: a virtual environment's python is a link to one without its packages.
    path = user_path(text)
    if path.is_dir():
        path /= "bin/python"
    found = shutil.which(path.absolute()) or shutil.which(text)
    if not found and on_hosts and path.is_absolute():
        return path  # the hosts will be asked
    if not found:
        raise SetupError(f"--target-python: there is no Python interpreter at {text!r}")
    return Path(os.path.normpath(Path(found).absolute()))
