"""Where a build stands among the releases of which something is recorded."""

from collections.abc import Iterable

from packaging.version import InvalidVersion, Version


def neighbours_of(releases: Iterable[Version], text: str) -> tuple[Version | None, Version | None]:
    """The version's own release alone, or else the nearest older and the nearest newer one.

    A source build without a real number counts as the newest.
    """
    try:
        version = Version(Version(text).public)
    except InvalidVersion:
        version = Version("0")
    ordered = sorted(releases)
    older = [release for release in ordered if release <= version or not any(version.release)]
    newer = [] if version in older else ordered[len(older) :]
    return max(older, default=None), min(newer, default=None)
