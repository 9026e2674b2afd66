"""The defects that a user has decided to ship with. Nothing else excuses one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..results.coverage import Cell, Coverage
from ..results.entries import read_entries
from ..results.known_issues import DEFECTS
from ..results.result import Result
from ..results.status import Status
from ..results.upkeep import entry_text

FORMAT_VERSION = 1
_PREFACE = f"""\
# A draft. Remove what you will not ship with, and write a reason where there is none.
format_version = {FORMAT_VERSION}
"""


@dataclass(frozen=True)
class Waiver:
    coverage: Coverage
    status: Status
    reason: str
    #: Its file's name and its line.
    place: str

    def excuses(self, result: Result) -> bool:
        return result.status is self.status and self.coverage.covers(Cell.of(result))


def read_waivers(path: Path) -> list[Waiver]:
    waivers = []
    for entry in read_entries(path, "waiver", FORMAT_VERSION):
        coverage = Coverage.read(entry, None, needs_versions=False)
        # Losing support for what passed is a regression, so it too can be waived.
        status = Status(entry.choice("status", [*DEFECTS, Status.UNSUPPORTED.value]))
        reason = " ".join(entry.text("reason").split())
        entry.reject_unread_keys()
        waivers.append(Waiver(coverage, status, reason, f"{path.name}, line {entry.line}"))
    return waivers


def draft_waivers(results: Iterable[Result], earlier: Sequence[Waiver] = ()) -> str:
    """An earlier waiver or a known issue lends its reason. An entry without one is refused."""
    groups: dict[tuple[tuple[str, str], ...], list[str]] = defaultdict(list)
    for one in results:
        known = [one.recorded_issue.reason] if one.recorded_issue else []
        reason = [*(waiver.reason for waiver in earlier if waiver.excuses(one)), *known, ""][0]
        keys = {
            "framework": one.framework,
            "versions": f"=={one.version}",
            "nproc": f"=={one.nproc}",
            "status": one.status.value,
            "reason": reason,
        }
        test = "" if reason else one.case.partition("[")[0]
        groups[(("", test), *keys.items())].append(one.case)
    entries = ({"cases": cases, **dict(keys[1:])} for keys, cases in groups.items())
    return _PREFACE + "".join(entry_text("waiver", entry) for entry in entries)
