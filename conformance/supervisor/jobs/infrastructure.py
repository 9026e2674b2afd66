"""Keeps the trouble of hosts and networks from being charged to a framework."""

import contextlib
from collections.abc import Iterator

from conformance.errors import SetupError
from conformance.interface.refusals import Missing, Unsupported
from conformance.results.status import Status
from conformance.targets.hosts.host import HostLost
from conformance.targets.target import Target

from .faults import Fault


@contextlib.contextmanager
def on_sound_hosts(target: Target) -> Iterator[None]:
    """A fault within stands only if the hosts still answer us and each other."""
    try:
        try:
            yield
        except Fault as fault:
            if not fault.status.is_untested:
                target.cluster.check_network()
            raise
    except SetupError as error:
        may_pass = isinstance(error, HostLost)
        raise Fault(
            Status.BROKEN, str(error), is_transient=may_pass, is_environmental=True
        ) from None


@contextlib.contextmanager
def setting_up() -> Iterator[None]:
    try:
        yield
    except Unsupported as refusal:
        raise Fault(Status.UNSUPPORTED, str(refusal)) from None
    except Missing as omission:
        raise Fault(Status.SKIPPED, str(omission)) from None
    except OSError as error:
        summary = f"cannot set a world up: {error.strerror}"
        raise Fault(Status.BROKEN, summary, is_transient=True, is_environmental=True) from error
