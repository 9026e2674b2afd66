"""The diagnosis of a script: in terms of the user's own lines, and of the processes that matter."""

from ..interface.places import is_installed
from ..targets.target import Target
from ..worlds.crew import Crew
from ..worlds.diagnosis import Diagnosis
from ..worlds.member import Member
from ..worlds.paths import bundled_folder
from .record import Record


class ScriptDiagnosis(Diagnosis):
    def __init__(self, crew: Crew, target: Target, record: Record) -> None:
        super().__init__(crew, target)
        self._record = record

    def name(self, member: Member) -> str:
        return self._record.name(member)

    def is_own(self, file: str) -> bool:
        frameworks = filter(None, {member.framework_folder for member in self.crew.members})
        ours = map(bundled_folder, ("conformance", "conformance.adapters"))
        scratch = (squad.station.folder for squad in self.crew.squads)
        foreign = tuple(f"{folder}/" for folder in (*frameworks, *ours, *scratch))
        return not (is_installed(file) or file.startswith(foreign))

    def members(self) -> list[Member]:
        """A process that is no rank matters if it has failed, or if there are no ranks."""
        ranks = [process.member for process in self._record.ranks]
        others = [member for member in self.crew.members if member.index is None]
        failed = [one for one in others if one.raised or (one.death and one.death.code)]
        return [*ranks, *failed] if ranks else others
