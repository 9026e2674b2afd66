"""Tells a change in the suite from one in the framework, where results come from an older suite."""

from .cells import Cell
from .published import record_of_release
from .result import Result
from .runs import Setup
from .signatures import are_alike
from .status import Status


def is_corrected(old: Result, new: Result, before: Setup) -> bool:
    """Today's suite is recorded to give the new result on the old release too."""
    is_same = are_alike(old, new) and old.behaviour == new.behaviour
    if is_same or not old.has_verdict or not _is_like_our_records(old, before):
        return False
    record = record_of_release(Cell.of(old))
    if not record or record.is_race or new.status is Status.UNSUPPORTED:
        return False
    return are_alike(record, new) and record.behaviour == new.behaviour


def _is_like_our_records(result: Result, setup: Setup) -> bool:
    """They are of public releases on the CPU of one host. Anything else may really have passed."""
    is_own_build = "@" in result.target or setup.requirements or setup.plugins
    has_chosen_backend = any(option.startswith("--backend") for option in setup.options)
    return not (is_own_build or has_chosen_backend or result.is_on_devices_or_hosts)
