"""Runs a standalone script, and compares how it fails with how its case did."""

import re
import time
from dataclasses import dataclass
from pathlib import Path

from ..results.redaction import unredacted
from ..results.result import Result
from ..results.status import Status
from ..targets.target import Target
from ..worlds.crew import Crew
from ..worlds.paths import tidy
from ..worlds.seating import Seat

_SECONDS = 1200
#: What has to match besides the status.
_SIGNATURES = {Status.CRASH: r"SIG[A-Z]+", Status.ERROR: r"raised \w+", Status.WRONG: r"^[^:\n]+:"}


@dataclass(frozen=True)
class Outcome:
    #: What follows the script's RESULT.
    text: str
    output: str
    #: Whether it ended as the case had.
    is_alike: bool


def run_script(script: Path, target: Target, seat: Seat, result: Result) -> Outcome:
    """Under a keeper, so that none of its processes is left behind."""
    crew = Crew(0)
    try:
        variables = {**seat.variables, "TMPDIR": crew.squads[0].station.folder}
        crew.start([[([target.runtime.python, str(script.absolute())], variables)]])
        deadline = time.monotonic() + _SECONDS
        while not crew.ended and crew.has_keeper and time.monotonic() < deadline:
            crew.poll(1)
        crew.drain()
    finally:
        crew.close()
    output, redact = tidy(crew.output.text()).strip(), target.redactor()
    _, found, text = f"\n{output}".rpartition("\nRESULT ")
    text = text if found else "broken: it gave no result"
    return Outcome(redact(text), redact(output)[-2000:], ends_alike(text, result))


def ends_alike(text: str, result: Result) -> bool:
    status, _, rest = text.partition(": ")
    if result.status is Status.OBSERVED:
        return result.summary in (status, rest)
    signature = re.search(_SIGNATURES.get(result.status, "$^"), unredacted(result.summary))
    # Without pytest, a bare assert has no message.
    return status == result.status and (not signature or not rest or signature[0] in rest)
