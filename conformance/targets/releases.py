"""Lists a framework's releases, through uv and so with the user's own index settings."""

import os
import re
import subprocess

import uv
from packaging.version import Version

from conformance.errors import SetupError
from conformance.interface.framework import Framework

from .installer import UvFailed, wheel_flags
from .pip_settings import uv_flags, uv_variables

#: Any platform, so that a release which cannot be tried here is still named.
_LOWEST = ("--universal", "--resolution=lowest")
#: uv overlooks a release that needs a newer Python than it is asked about, or has wheels only for
#: older ones.
_PYTHONS = [f"3.{minor}" for minor in range(8, 15)]


def releases_between(framework: Framework, low: Version, high: Version) -> list[Version]:
    """Those in between, oldest first. uv cannot list, so it is asked for one after the other."""
    wanted, found = f"{framework.distributions[0]}>{low.public},<{high.public}", []
    for python in _PYTHONS:
        while following := _lowest(framework, wanted, python):
            found.append(following)
            wanted += f",!={following}"
    return sorted(found)


def _lowest(framework: Framework, requirement: str, python: str) -> Version | None:
    options = [*_LOWEST, f"--python-version={python}", "--no-deps", "--no-header"]
    options += ["--no-python-downloads", *wheel_flags(framework), *uv_flags(os.environ)]
    ended = subprocess.run(
        [uv.find_uv_bin(), "--color=never", "pip", "compile", "-", *options],
        input=requirement,
        env={**uv_variables(os.environ), **(framework.build_variables or {})},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if not ended.returncode:
        return min(
            Version(Version(text).public)
            for text in re.findall(r"==([^\s;]+)", _pins(ended.stdout))
        )
    failure = UvFailed(ended.stderr)
    if failure.is_unsolvable:
        return None
    raise SetupError(f"cannot list the releases: {failure.cause}. --releases names them instead.")


def _pins(output: str) -> str:
    """Without the markers, which hold comparisons of their own."""
    return "\n".join(line.partition(";")[0] for line in output.splitlines())
