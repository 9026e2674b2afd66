"""Where a build stands among the releases of which something is recorded."""

from collections.abc import Iterable

from packaging.version import InvalidVersion, Version


def neighbours_of(releases: Iterable[Version], text: str) -> tuple[Version | None, Version | None]:
    """The version's own release alone, or else the nearest older and the nearest newer one."""
    is_newest, version = in_order(text)
    ordered = sorted(releases)
    older = [release for release in ordered if release <= version or is_newest]
    newer = [] if version in older else ordered[len(older) :]
    return max(older, default=None), min(newer, default=None)


def in_order(text: str) -> tuple[bool, Version]:
    """A key to sort by. A source build without a real number counts as the newest.

    What follows a `+`, such as a commit, has no order.
    """
    try:
        version = Version(Version(text).public)
    except InvalidVersion:
        version = Version("0")
    return not any(version.release), version
