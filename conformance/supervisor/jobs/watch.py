"""The one loop in which the supervisor waits, for cases and for scripts."""

import time
from collections.abc import Callable, Sequence

from conformance.supervisor.history.events import Announced, Awaited, Suspected
from conformance.supervisor.history.history import History

from .faults import Fault
from .findings import Checker, Finding, Notice, Request, Unsettled
from .job import Job

_SAMPLE_SECONDS, _SETTLING_SECONDS = 0.2, 0.05


def check(history: History, checkers: Sequence[Checker]) -> Finding:
    """What the first checker to find something finds."""
    findings = (checker(history) for checker in checkers)
    return next((finding for finding in findings if finding is not None), None)


def wait_unjudged(job: Job, until: Callable[[History], object], seconds: float) -> bool:
    """Wait at most this long, whatever the processes do meanwhile. Return whether `until` holds."""

    def is_over(history: History) -> object:
        return until(history) or history.waited >= seconds or not history.has_reaper

    watch(job, Awaited(seconds), is_over, ())
    return bool(until(job.history))


def watch(
    job: Job,
    limits: Awaited,
    until: Callable[[History], object],
    checkers: Sequence[Checker],
    notify: Callable[[str], None] = print,
) -> None:
    """Return once `until` holds, or raise the first fault that a checker finds."""
    history, ticked = job.history, time.monotonic()
    job.record(limits)
    while True:
        match finding := check(history, checkers):
            case Fault():
                raise finding
            case Request():
                job.inspect(finding)
                continue
            case Suspected():
                job.record(finding)
                continue
            case Notice(topic, text):
                job.record(Announced(topic))
                notify(text)
                continue
            case None if until(history):
                return
        is_settling = isinstance(finding, Unsettled)
        interval = _SETTLING_SECONDS if is_settling else _SAMPLE_SECONDS
        job.poll(ticked + interval - time.monotonic())
        if (seconds := time.monotonic() - ticked) >= interval:
            ticked += seconds
            # Ranks that keep speaking are getting on, and /proc would add nothing.
            job.tick(seconds, samples=is_settling or history.heard_at < history.now)
